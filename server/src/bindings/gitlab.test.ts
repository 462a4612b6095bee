import { execFileSync } from "node:child_process";
import { systemClock } from "@homeward/base";
import { serveGitLabStub } from "@homeward/testkit/gitlab-stub";
import { scratchFolder } from "@homeward/testkit/scratch.fixture.ts";
import { expect, onTestFinished, test } from "vitest";
import { createMachine } from "../machine/local-machine.ts";
import { lookUpStatuses } from "../machine/pr-statuses.ts";
import { findPr } from "./by-hand.ts";
import { reviewMention } from "./mentions.ts";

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
