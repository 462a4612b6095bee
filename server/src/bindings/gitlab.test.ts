import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { MINUTE_MS, systemClock } from "@homeward/base";
import { createTestClock } from "@homeward/testkit/clock.fixture.ts";
import { serveGitLabStub } from "@homeward/testkit/gitlab-stub";
import { scratchFolder } from "@homeward/testkit/scratch.fixture.ts";
import { expect, onTestFinished, test, vi } from "vitest";
import { tokenApi } from "../machine/forges/token-api.ts";
import { createMachine } from "../machine/local-machine.ts";
import { lookUpStatuses } from "../machine/pr-statuses.ts";
import { MAX_OUTPUT_BYTES } from "../machine/run-program.ts";
import { daemonInClone } from "../testing/clone.fixture.ts";
import { findPr } from "./by-hand.ts";
import { reviewMention } from "./mentions.ts";
import { findCreatedPr, readCreateCall } from "./shell/created-pr.ts";

/** A clone, on the branch `retry`, of a project on a channel's server that is under `/lab`. */
async function begin(origin = (baseUrl: string) => `${baseUrl}/acme/tools/widgets.git`) {
  const cwd = scratchFolder();
  const gitlab = await serveGitLabStub({ clock: systemClock, subPath: "/lab" });
  onTestFinished(gitlab.close);
  const env = { PATH: process.env.PATH, HOME: scratchFolder() };
  const git = (...args: string[]) => execFileSync("git", args, { cwd, env }).toString().trim();
  git("init", "-q", "-b", "retry");
  git("remote", "add", "origin", origin(gitlab.baseUrl));
  const accounts = { gitlab: [{ url: gitlab.baseUrl, token: gitlab.token }] };
  const machine = createMachine({ env, accounts, worktreesFolder: "" });
  const follow = (name?: string) => findPr(machine, { cwd }, name);
  return { gitlab, project: gitlab.project(), cwd, git, machine, follow };
}

test("follow takes the branch, a number, a name with subgroups and a link", async () => {
  const { gitlab, project, follow } = await begin();
  const mr = project.openMergeRequest({ branch: "retry" });
  project.openMergeRequest({ branch: "retry", from: gitlab.project("forker/widgets").model });

  for (const name of [
    undefined,
    "1",
    "!1",
    "lab/acme/tools/widgets!1",
    `${mr.url}/diffs`,
    mr.url.replace("/-/", "/"),
  ]) {
    expect(await follow(name)).toMatchObject({
      number: 1,
      url: mr.url,
      state: "open",
      headBranch: "retry",
    });
  }
  await expect(follow("3")).rejects.toThrow("no pull request at");
});

test("a remote by ssh and by an old path gets the server's own link", async () => {
  const { gitlab, project, follow } = await begin(() => "git@127.0.0.1:acme/tools/widgets.git");
  const { url } = project.openMergeRequest({ branch: "retry" });
  project.rename("acme/gadgets");

  for (const name of [undefined, "1", url]) {
    expect((await follow(name)).url).toBe(`${gitlab.baseUrl}/acme/gadgets/-/merge_requests/1`);
  }
});

test("a fork's branch finds its merge request in the parent", async () => {
  const { gitlab, project, follow } = await begin((baseUrl) => `${baseUrl}/forker/widgets.git`);
  const fork = Object.assign(gitlab.project("forker/widgets").model, { forkOf: project.model });
  const mr = project.openMergeRequest({ branch: "retry", from: fork });

  expect((await follow()).url).toBe(mr.url);
});

test.each([
  ["maintainer", "just now", "git push -o merge_request.create", "remote:", "create"],
  ["reviewer", "just now", "git push -o merge_request.create", "remote:", "create"],
  ["maintainer", "earlier", "git push", "remote:", undefined],
  ["maintainer", "earlier", "git push 2>&1 | tail", "remote:", undefined],
  ["maintainer", "earlier", "git push; glab mr view", "url:", "unbound"],
  ["reviewer", "earlier", "git push", "remote:", "unbound"],
])("a merge request that %s opened %s, after %s", async (author, when, script, lead, source) => {
  const { project, machine, cwd } = await begin();
  const { url } = project.openMergeRequest({ branch: "retry", author });
  const session = { agent: "any", cwd };
  const output = `${lead}   ${url}   \n`;
  const call = await readCreateCall(machine, session, {
    shell: { script, output, succeeded: true, background: false, reportsFailure: true },
    startedAt: systemClock.now() + (when === "earlier" ? MINUTE_MS : -MINUTE_MS),
  });
  const found = call && (await findCreatedPr(machine, session, call));

  expect(found ? found.source : "unbound").toBe(source);
});

test.each([
  ["a channel's", "gitlab.com", {}, "the channel's", ""],
  ["another host's", "gitlab.com", { GITLAB_HOST: "https://git.example.com" }, "mine", ""],
  ["the named host's", "git.example.com", { GITLAB_HOST: "git.example.com" }, "mine", "mine"],
  ["no named host's", "gitlab.com", {}, "mine", "mine"],
])(
  "glab gets only its host's token, when the environment has %s",
  async (_, host, named, token, sent) => {
    const { cwd } = await begin(() => `https://${host}/acme/widgets.git`);
    const glab = `#!/bin/sh\n[ "$1" = api ] && printf %s "$GITLAB_TOKEN" > sent\n`;
    writeFileSync(join(cwd, "glab"), glab, { mode: 0o755 });
    const machine = createMachine({
      env: { PATH: `${cwd}:${process.env.PATH}`, HOME: cwd, GITLAB_TOKEN: token, ...named },
      accounts: { gitlab: [{ url: "https://lab.invalid", token: "the channel's" }] },
      worktreesFolder: "",
    });
    await lookUpStatuses(machine, { cwd }, [`https://${host}/acme/widgets/-/merge_requests/1`]);

    expect(readFileSync(join(cwd, "sent"), "utf8")).toBe(sent);
  },
);

test("pr-N starts from upstream's merge request, by ssh too, and never from the fork's of that number", async () => {
  const gitlab = await serveGitLabStub({ clock: systemClock, subPath: "/lab" });
  onTestFinished(gitlab.close);
  const accounts = { gitlab: [{ url: gitlab.baseUrl, token: gitlab.token }] };
  const { git, gitIn, bare, createSession, cwd } = await daemonInClone({ accounts });
  const project = gitlab.project();
  const { url } = project.openMergeRequest();
  gitlab.project("forker/widgets").model.forkOf = project.model;
  git("remote", "set-url", "origin", "git@127.0.0.1:forker/widgets.git");
  git("remote", "add", "upstream", "git@127.0.0.1:acme/tools/widgets.git");
  git("config", `url.${bare}.insteadOf`, "git@127.0.0.1:acme/tools/widgets.git");
  git("config", `url.${cwd}.insteadOf`, "git@127.0.0.1:forker/widgets.git");
  git("commit", "--allow-empty", "--message=The fork's");
  git("update-ref", "refs/merge-requests/1/head", "HEAD");
  gitIn(bare, "update-ref", "refs/merge-requests/1/head", "main");
  const start = () => createSession({ worktree: { slug: "pr-1" } });

  const outage = vi.spyOn(globalThis, "fetch").mockRejectedValue(new Error("No route."));
  await expect(start()).rejects.toThrow("GitLab cannot say which of its remotes has #1");
  outage.mockRestore();
  const session = await (await start()).describe();
  expect(session).toMatchObject({ prs: [{ url, source: "worktree" }] });
  expect(gitIn(session.cwd, "rev-parse", "HEAD")).toBe(gitIn(bare, "rev-parse", "main"));
});

test("states come 25 to a request, locked is open, and a rate limit is no answer", async () => {
  const { gitlab, machine, cwd } = await begin();
  const all = Array.from({ length: 50 }, (_, index) =>
    gitlab.project(`acme/p${index}`).openMergeRequest(),
  );
  const urls = all.map(({ url }) => url);
  all[0]!.merge();
  all[1]!.close();
  all[2]!.model.state = "locked";
  const { statusOf } = await lookUpStatuses(machine, { cwd }, urls);

  expect(urls.map((url) => statusOf(url)?.state)).toEqual([
    "merged",
    "closed",
    ...Array(48).fill("open"),
  ]);
  expect(gitlab.requests).toHaveLength(2);
  gitlab.limitFor(60_000);
  const limited = await lookUpStatuses(machine, { cwd }, urls);
  expect([limited.problem, limited.isMissing(urls[0]!)]).toEqual([
    expect.stringContaining("HTTP 429"),
    false,
  ]);
});

test("a merge request's head is fetched from GitLab's own ref", async () => {
  const remote = scratchFolder();
  const { machine, cwd, git } = await begin(() => remote);
  git("init", "-q", "--bare", remote);
  git(
    "-c",
    "user.name=a",
    "-c",
    "user.email=a@example.com",
    "commit",
    "-qm",
    "Retry",
    "--allow-empty",
  );
  git("push", "-q", "origin", "HEAD:refs/merge-requests/7/head");

  expect(await machine.git.fetchPr(cwd, "origin", 7)).toBe(git("rev-parse", "HEAD"));
  await expect(machine.git.fetchPr(cwd, "origin", 8)).rejects.toThrow("pull/8/head");
});

test.each(["!7", "https://gitlab.com/acme/tools/widgets/-/merge_requests/7/diffs"])(
  "/review %s names it",
  (name) => {
    expect(reviewMention(`/review ${name}`)).toMatchObject({ number: 7 });
  },
);

test("a server that answers with Retry-After is sent nothing until then", async () => {
  const clock = createTestClock();
  const gitlab = await serveGitLabStub({ clock });
  onTestFinished(gitlab.close);
  const api = tokenApi({ url: gitlab.baseUrl, token: gitlab.token }, clock.now, undefined);
  const ask = () => api.ask({ path: "/v4/user", authorization: `Bearer ${gitlab.token}` });

  gitlab.limitFor(2 * MINUTE_MS);
  await expect(ask()).rejects.toThrow("HTTP 429");
  clock.jump(MINUTE_MS);
  await expect(ask()).rejects.toThrow("asked us to wait");
  clock.jump(MINUTE_MS);
  expect(await ask()).toContain("username");
});

test("an answer over the limit is refused, and the error says so", async () => {
  const server = createServer((_, response) => response.end("x".repeat(MAX_OUTPUT_BYTES + 1)));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}`;
  const api = tokenApi({ url, token: "token" }, Date.now, undefined);

  await expect(api.ask({ path: "/v4/user", authorization: "Bearer token" })).rejects.toThrow(
    "its answer is too large",
  );
});
