import { execFile } from "node:child_process";
import { mkdir, symlink, writeFile } from "node:fs/promises";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { programCommand } from "../programs/index.ts";
import type { Gitea } from "./gitea.ts";
import type { GiteaRepository } from "./repository.ts";

export interface Developer {
  /** With these, git may push as `maintainer`, and `tea` is on PATH and signed in. */
  env: { PATH: string; XDG_CONFIG_HOME: string; GIT_CONFIG_GLOBAL: string };
  clone(repository: GiteaRepository, folder: string): Promise<void>;
  /** Runs a shell script, and returns what it printed. Throws if it fails. */
  run(script: string, cwd: string): Promise<string>;
}

/** Sets up git and `tea` in an empty folder, as `maintainer` has them on their own machine. */
export async function setUpDeveloper(gitea: Gitea, folder: string): Promise<Developer> {
  const token = await gitea.issueToken(gitea.login, [
    "write:repository",
    "write:issue",
    "read:user",
  ]);
  const bin = join(folder, "bin");
  const env = {
    PATH: bin + delimiter + process.env.PATH,
    XDG_CONFIG_HOME: folder,
    GIT_CONFIG_GLOBAL: join(folder, "gitconfig"),
  };
  await mkdir(bin, { recursive: true });
  await symlink(programCommand("gitea", "tea"), join(bin, "tea"));
  await writeFile(
    env.GIT_CONFIG_GLOBAL,
    `[user]
  name = ${gitea.login}
  email = ${gitea.login}@example.com
[http "${gitea.baseUrl}"]
  extraHeader = Authorization: Basic ${btoa(`${gitea.login}:${token}`)}
`,
  );

  async function run(script: string, cwd: string): Promise<string> {
    const options = { cwd, env: { ...env, HOME: folder } };
    const running = promisify(execFile)("sh", ["-ec", script], options);
    running.child.stdin?.end();
    return (await running).stdout.trim();
  }

  await run(`tea login add --name local --url ${gitea.baseUrl} --token ${token}`, folder);
  return {
    env,
    clone: async ({ url }, into) => void (await run(`git clone --quiet ${url}.git .`, into)),
    run,
  };
}
