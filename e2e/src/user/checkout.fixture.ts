import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { DAY_MS } from "@homeward/base";
import type { GitHubStub } from "@homeward/testkit/github-stub";

/** Makes `folder` a clone of the repository at `url`. Pushes go to a bare repository beside it. */
export function cloneOf(url: string, folder: string) {
  // All of it happened yesterday, so that a test can backdate a session to after it.
  const yesterday = new Date(Date.now() - DAY_MS).toISOString();
  const env = { PATH: process.env.PATH, GIT_COMMITTER_DATE: yesterday };
  const git = (...args: string[]) =>
    execFileSync("git", args, { cwd: folder, env, encoding: "utf8", stdio: "pipe" }).trim();

  mkdirSync(folder, { recursive: true });
  git("init", "--initial-branch=main");
  git("init", "--bare", `${folder}.git`);
  git("config", "user.name", "maintainer");
  git("config", "user.email", "maintainer@example.com");
  git("remote", "add", "origin", `${url}.git`);
  git("config", `url.${folder}.git.pushInsteadOf`, `${url}.git`);
  git("commit", "--allow-empty", "--message=Begin");
  git("push", "--set-upstream", "origin", "main");
  return git;
}

/** Returns an environment in which `gh` is the stand-in, signed in to this stub. */
export function installStandInGh(folder: string, github: GitHubStub) {
  const bin = join(folder, "bin");
  const program = join(import.meta.dirname, "gh-process.fixture.ts");
  mkdirSync(bin, { recursive: true });
  writeFileSync(join(bin, "gh"), `#!/bin/sh\nexec '${process.execPath}' '${program}' "$@"\n`, {
    mode: 0o755,
  });
  return {
    env: {
      PATH: bin + delimiter + process.env.PATH,
      GH_TOKEN: github.token,
      STAND_IN_GH_API: github.graphqlUrl,
    },
  };
}
