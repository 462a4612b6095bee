import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { daemonInClone } from "../testing/clone.fixture.ts";
import { prUrl } from "../testing/daemon.fixture.ts";

async function begin({ origin = "acme/widgets", branch = "fix" } = {}) {
  const daemon = await daemonInClone({ origin });
  daemon.git("switch", "--force-create", branch);
  daemon.git("commit", "--allow-empty", "--message=Work");
  const session = await daemon.createSession();
  return {
    ...daemon,
    preview: () => daemon.get(`${session.path}/pull-request`),
    create: (body = { title: "Retry uploads" }, signal?: AbortSignal) =>
      daemon.request("POST", `${session.path}/pull-request`, body, {}, signal),
    isPushed: () => daemon.gitIn(daemon.bare, "log", "--all", "--format=%s").includes("Work"),
  };
}

test("the session's branch is pushed and its PR bound, though the person has moved on", async () => {
  const { git, github, create, isPushed } = await begin();
  git("switch", "main");

  expect((await create()).body.prs).toMatchObject([
    { url: prUrl(1), state: "open", source: "create" },
  ]);
  expect(github.calls.at(-1).args[1]).toEqual({
    title: "Retry uploads",
    body: "",
    draft: false,
    head: "fix",
  });
  expect(isPushed()).toBe(true);
});

test("from a fork, the head names its owner", async () => {
  const { github, create } = await begin({ origin: "maintainer/widgets" });
  github.base = "acme/widgets";
  await create();
  expect(github.calls.at(-1).args[1].head).toBe("maintainer:fix");
});

test("the default branch is never pushed", async () => {
  const { create, isPushed } = await begin({ branch: "main" });
  expect((await create()).body).toMatchObject({
    code: "pr_not_created",
    error: expect.stringContaining("main is the default branch"),
  });
  expect(isPushed()).toBe(false);
});

test("nothing is pushed without gh, or for a blank title", async () => {
  const { github, create, isPushed } = await begin();
  expect((await create({ title: " " })).body.error).toContain("its title is blank");
  github.isInstalled = false;
  expect(await create()).toMatchObject({ status: 409, body: { code: "gh_unavailable" } });
  expect(isPushed()).toBe(false);
});

test("a push that fails gives git's reason, and opens nothing", async () => {
  const { github, bare, create } = await begin();
  rmSync(bare, { recursive: true });
  expect((await create()).body.error).toContain("origin.git");
  expect(github.prs).toEqual([]);
});

test("a preview names the work that would be left out, and pushes nothing", async () => {
  const { cwd, git, preview, isPushed } = await begin();
  writeFileSync(join(cwd, "a.ts"), "One");
  git("add", "a.ts");
  git("commit", "--message=Add");
  for (const name of ["a.ts", "b 新.ts"]) writeFileSync(join(cwd, name), "Two");

  expect(await preview()).toEqual({
    branch: "fix",
    repository: "acme/widgets",
    uncommitted: { count: 2, paths: ["a.ts", "b 新.ts"] },
  });
  expect(isPushed()).toBe(false);
});

test("a preview says so where the forge is one that the daemon opens none on", async () => {
  const { machine, git, preview } = await begin();
  git("remote", "set-url", "origin", "https://git.example/acme/widgets.git");
  machine.otherForges = [async () => ({ ...machine.gh, name: "Gitea", createPr: undefined })];
  expect(await preview()).toEqual({ obstacle: expect.stringContaining("on Gitea none is opened") });
});

test("a caller who hangs up ends the push, and nothing is opened", async () => {
  const { cwd, github, create, isPushed } = await begin();
  const hook = "#!/bin/sh\ntouch pushing\nwhile [ -e pushing ]; do sleep 0.05; done\n";
  writeFileSync(join(cwd, ".git/hooks/pre-push"), hook, { mode: 0o755 });
  const caller = new AbortController();
  const answer = create(undefined, caller.signal);
  await expect.poll(() => existsSync(join(cwd, "pushing"))).toBe(true);

  caller.abort();

  expect((await answer).body.code).toBe("pr_not_created");
  expect([isPushed(), github.prs]).toEqual([false, []]);
});
