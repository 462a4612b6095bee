import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { MINUTE_MS } from "@homeward/base";
import { expect, test } from "vitest";
import { findAone } from "../machine/forges/aone.ts";
import { qwenChat } from "../testing/chats.fixture.ts";
import { daemonInClone } from "../testing/clone.fixture.ts";
import { findPr } from "./by-hand.ts";

const PATH = "acme/team/widgets";
const ORIGIN = `https://gitlab.alibaba-inc.com/${PATH}`;
const review = (id, path = PATH) => `https://code.alibaba-inc.com/${path}/codereview/${id}`;
const invented = (id) => `${ORIGIN}/pull/${id}`;
const failure = (code, retryable = false) => ({
  schemaVersion: "a1.error/v1",
  code,
  message: "Refused.",
  retryable,
});
const upTo = (count) => Array.from({ length: count }, (_, index) => index + 1);

/** Prints the file that is named after the review, and exits with 0 whatever it holds. */
const A1 = `#!/bin/sh
cd "\${0%/*}"
[ "$1" = --version ] && exec cat version
echo "$*" >> calls
cat "review-$4" 2>/dev/null || cat no-review
`;

async function begin(remote = `git@gitlab.alibaba-inc.com:${PATH}.git`) {
  const daemon = await daemonInClone({ sidecars: true });
  const file = (name) => join(daemon.root, name);
  daemon.git("remote", "set-url", "origin", remote);
  writeFileSync(file("a1"), A1, { mode: 0o755 });
  writeFileSync(file("version"), "a1 version 0.2.51");
  writeFileSync(file("no-review"), JSON.stringify(failure("NOT_FOUND")));
  const answer = (id, output) => writeFileSync(file(`review-${id}`), JSON.stringify(output));
  const calls = () =>
    existsSync(file("calls")) ? readFileSync(file("calls"), "utf8").trim().split("\n") : [];
  return {
    ...daemon,
    file,
    answer,
    calls,
    open: (id, state = "opened", detailUrl = review(id)) =>
      answer(id, {
        mergeRequest: { state, detailUrl, sourceBranch: "fix", targetBranch: "master" },
      }),
    backfill: async () => (await daemon.post("/sessions/backfill-prs")).body.workspaces[0],
  };
}

test("a review command is bound by the link that a1 gives, and gh is never asked", async () => {
  const { open, createSession, converse, calls, github } = await begin();
  open(29000007, "accepted");
  const session = await createSession();
  await converse(session, "/review 29000007");

  expect((await session.describe()).prs).toMatchObject([
    { number: 29000007, url: review(29000007), state: "open", source: "review" },
  ]);
  expect(calls()).toEqual([`repo mr view 29000007 --repo ${PATH} --format json`]);
  expect(github.calls).toEqual([]);
});

test("a link lends its number only if it is the origin's, followed by /pull/N", async () => {
  const { open, backfill, urlsOf, ...daemon } = await begin();
  for (const id of upTo(5)) open(id);
  const chat = qwenChat(daemon)
    .type(`/review ${invented(1)}`)
    .type(`/review ${review(2)}`)
    .type("/review https://gitlab.alibaba-inc.com/acme/other/widgets/pull/3")
    .type(`/review https://github.com/team/widgets/pull/4`)
    .write(".worktree.json", JSON.stringify({ slug: "pr-5", worktreeBranch: "worktree-pr-5" }));

  expect(await backfill()).toMatchObject({
    platform: "aone",
    bound: 2,
    unresolved: 0,
    ghAvailable: false,
  });
  expect(await urlsOf(chat.id)).toEqual([review(1), review(5)]);
});

test("an error with exit status 0 binds nothing, and the look-up is made again", async () => {
  const { answer, open, createSession, converse, urlsOf, clock } = await begin();
  answer(7, failure("AUTH_EXPIRED"));
  const session = await createSession();
  await converse(session, "/review 7");
  expect(await urlsOf(session.id)).toEqual([]);

  open(7);
  await clock.advance(MINUTE_MS / 2);
  await expect.poll(() => urlsOf(session.id)).toEqual([review(7)]);
});

test("a number that a1 does not vouch for is unresolved, and the others are bound", async () => {
  const { answer, open, backfill, urlsOf, ...daemon } = await begin();
  answer(1, failure("SYSTEM_FORBIDDEN_ERROR"));
  open(3, "opened", review(3, "acme/other"));
  open(4, "opened", "javascript:alert(1)");
  open(5, "merged");
  const chat = upTo(5).reduce((each, id) => each.type(`/review ${id}`), qwenChat(daemon));

  expect(await backfill()).toMatchObject({
    bound: 1,
    unresolved: 4,
    forgeError: expect.stringContaining("SYSTEM_FORBIDDEN_ERROR"),
  });
  expect(await urlsOf(chat.id)).toEqual([review(5)]);
});

test("a backfill views 25 reviews, each once, and the next goes on from there", async () => {
  const { open, backfill, calls, ...daemon } = await begin();
  for (const id of upTo(27)) {
    open(id);
    qwenChat(daemon).type(`/review ${id}`).type("/review 1");
  }
  expect(await backfill()).toMatchObject({ unresolved: 2 });
  expect(calls()).toHaveLength(25);

  await daemon.crash();
  expect(await backfill()).toMatchObject({ bound: 2, unresolved: 0 });
  expect(calls()).toHaveLength(27);
});

test("the refresh takes turns among more reviews than one round may view", async () => {
  const { open, createSession, clock, calls, snapshot } = await begin();
  const sessions = await Promise.all(upTo(6).map(() => createSession()));
  for (const id of upTo(55)) {
    open(id, "reopened");
    await sessions[id % 6].bind(id, review(id));
  }
  const known = async () =>
    (await snapshot()).bindings.flatMap(({ prs }) => prs.filter(({ state }) => state === "open"));
  for (const [round, count] of [25, 50, 55].entries()) {
    await clock.advance(round === 0 ? MINUTE_MS : 5 * MINUTE_MS);
    await expect.poll(known).toHaveLength(count);
  }
  expect(calls()).toHaveLength(75);
});

test("no view is begun after a minute", async () => {
  let now = 0;
  const slow = async ([first]) => {
    if (first !== "--version") now += 19_000;
    return { outcome: "succeeded", stdout: JSON.stringify(failure("NOT_FOUND")) };
  };
  const host = "code.alibaba-inc.com";
  const aone = await findAone(undefined, slow, () => now)({ cwd: "/" }, { host });
  const prs = upTo(6).map((number) => ({ host, repository: PATH, number }));

  const answers = await aone.statuses({ cwd: "/" }, host, prs);
  expect(answers.map((answer) => answer?.message)).toEqual([
    ...Array(4).fill(undefined),
    ...Array(2).fill("2 reviews are left for the next run."),
  ]);
});

test.each(["refresh", "backfill"])("the %s repairs invented links in place", async (way) => {
  const { open, answer, createSession, clock, backfill, urlsOf } = await begin();
  open(1, "merged");
  answer(3, failure("NOT_FOUND", true));
  const session = await createSession();
  for (const id of upTo(3)) await session.bind(id, invented(id));
  await session.bind(4, review(4));
  const [{ boundAt }] = (await session.describe()).prs;

  await (way === "refresh" ? clock.advance(MINUTE_MS) : backfill());
  await expect.poll(() => urlsOf(session.id)).toEqual([review(1), invented(3), review(4)]);
  expect((await session.describe()).prs[0]).toMatchObject({ state: "merged", boundAt });
});

test("a login that is not found says nothing of a review, and removes no binding", async () => {
  const { answer, createSession, backfill, urlsOf } = await begin();
  answer(1, { ...failure("NOT_FOUND"), message: "Credentials not found. Run: a1 auth login" });
  const session = await createSession();
  await session.bind(1, invented(1));

  expect(await backfill()).toMatchObject({ forgeError: expect.stringContaining("a1 auth login") });
  expect(await urlsOf(session.id)).toEqual([invented(1)]);
});

test("a pr-N worktree starts from the review's head, and is bound by a1's link", async () => {
  const { open, git, gitIn, bare, createSession } = await begin();
  open(7);
  git("config", `url.${bare}.insteadOf`, `git@gitlab.alibaba-inc.com:${PATH}.git`);
  git("commit", "--allow-empty", "--message=Fix");
  git("push", "origin", "HEAD:refs/merge-requests/7/head");
  git("reset", "--hard", "HEAD~");
  const session = await (await createSession({ worktree: { slug: "pr-7" } })).describe();

  expect(session).toMatchObject({ prs: [{ url: review(7), source: "worktree" }] });
  expect(gitIn(session.cwd, "log", "-1", "--format=%s")).toBe("Fix");
});

test("following by number takes a1's link, and says why there is none", async () => {
  const { open, machine, cwd, file } = await begin();
  const find = (name) => findPr(machine, { cwd }, name);
  writeFileSync(file("version"), "a1 version 0.1.9");
  await expect(find("7")).rejects.toThrow("a1 is 0.1.9. Upgrade to 0.1.90");

  writeFileSync(file("version"), "a1 version 0.1.100");
  await expect(find("7")).rejects.toThrow(`There is no pull request at ${PATH}#7`);
  await expect(find(undefined)).rejects.toThrow("Aone is not asked by branch");
  open(7);
  expect(await find("7")).toMatchObject({ url: review(7), headBranch: "fix" });

  rmSync(file("a1"));
  await expect(find("7")).rejects.toThrow("a1 could not be started");
});

test("another host of the same company is not Aone", async () => {
  const { backfill, calls, ...daemon } = await begin(
    "https://github.alibaba-inc.com/acme/widgets.git",
  );
  qwenChat(daemon).type("/review 7");
  expect(await backfill()).toMatchObject({ platform: "github" });
  expect(calls()).toEqual([]);
});
