import { DAY_MS, HOUR_MS, MINUTE_MS } from "@homeward/base";
import { expect, test } from "vitest";
import { LOOKUP_RETENTION_MS, LOOKUP_RETRY_MS } from "../limits.ts";
import { daemonInClone } from "../testing/clone.fixture.ts";
import { prUrl } from "../testing/daemon.fixture.ts";

const URL = prUrl(12);

/** A PR is open from `branch`, and gh fails for now. */
async function outage(branch = "fix") {
  const daemon = await daemonInClone();
  daemon.git("switch", "--create", "fix");
  daemon.github.open({ number: 12, headBranch: branch });
  daemon.github.isInstalled = false;

  async function createsPr(command = "gh pr create --fill", output = URL) {
    const session = await daemon.createSession();
    await session.prompt(`hold ${session.id}`);
    const turn = await daemon.turnOf(`hold ${session.id}`);
    const call = { toolCallId: "1", title: "Shell", kind: "execute", status: "completed" };
    const rawOutput = { output, exitCode: 0 };
    turn.update({ sessionUpdate: "tool_call", ...call, rawInput: { command }, rawOutput });
    turn.end();
    await daemon.untilIdle(session);
    await expect.poll(failures).toContain(session.id);
    return session;
  }

  async function types(text: string, fields = {}) {
    const session = await daemon.createSession(fields);
    await daemon.converse(session, text);
    await expect.poll(failures).toContain(session.id);
    return session;
  }

  const failures = () => daemon.logged.filter((line) => line.cause).map((line) => line.sessionId);

  async function recover() {
    daemon.github.isInstalled = true;
    await daemon.clock.advance(LOOKUP_RETRY_MS);
  }

  return { ...daemon, createsPr, types, recover };
}

test.each([
  ["gh pr create", "fix", (it) => it.createsPr()],
  ["/verify-pr", "fix", (it) => it.types("/verify-pr")],
  ["a worktree's turn", "worktree-a", (it) => it.types("Go.", { worktree: { slug: "a" } })],
])(
  "%s binds within a minute of gh's return, after a kill and a switch of branch",
  async (_, branch, act) => {
    const daemon = await outage(branch);
    const session = await act(daemon);
    daemon.git("switch", "main");
    await daemon.crash();

    await daemon.recover();

    expect(LOOKUP_RETRY_MS).toBeLessThan(MINUTE_MS);
    await expect.poll(() => daemon.urlsOf(session.id)).toEqual([URL]);
  },
);

test("a review of the fork's parent, which only gh can confirm, binds once it does", async () => {
  const daemon = await outage();
  daemon.github.parent = "upstream/widgets";
  const url = prUrl(7, "upstream/widgets");
  const session = await daemon.types(`/review ${url}`);

  await daemon.recover();

  await expect.poll(() => daemon.urlsOf(session.id)).toEqual([url]);
});

test.each([
  ["is down", { isInstalled: true, isDown: true }, false],
  ["is missing, and a remote names the parent", {}, true],
])("a number in a fork waits while gh %s, and binds the parent's", async (_, gh, hasUpstream) => {
  const daemon = await outage();
  Object.assign(daemon.github, { base: "upstream/widgets", parent: "upstream/widgets" }, gh);
  if (hasUpstream) daemon.git("remote", "add", "upstream", "https://github.com/upstream/widgets");
  const session = await daemon.types("/review 7");
  expect(await daemon.urlsOf(session.id)).toEqual([]);

  daemon.github.isDown = false;
  await daemon.recover();

  await expect.poll(() => daemon.urlsOf(session.id)).toEqual([prUrl(7, "upstream/widgets")]);
});

test("a late binding dates from the create, so that feedback from between is still news", async () => {
  const daemon = await outage();
  const createdAt = new Date(daemon.clock.now()).toISOString();
  const session = await daemon.createsPr();
  daemon.clock.jump(HOUR_MS);

  await daemon.recover();

  await expect.poll(session.describe).toMatchObject({ prs: [{ boundAt: createdAt }] });
});

test("a late look-up is made with the call's token, and undoes no unbind", async () => {
  const daemon = await outage();
  const unbound = await daemon.createsPr("GH_TOKEN=of-the-bot gh pr create");
  await unbound.bind(12);
  await unbound.unbind(URL);
  const later = await daemon.createsPr();
  daemon.github.calls.length = 0;

  await daemon.recover();

  await expect.poll(() => daemon.urlsOf(later.id)).toEqual([URL]);
  expect(await daemon.urlsOf(unbound.id)).toEqual([]);
  expect(daemon.github.calls[0].args[0].env.GH_TOKEN).toBe("of-the-bot");
});

test("a look-up that was answered is not made again after a restart", async () => {
  const daemon = await outage();
  const session = await daemon.createsPr();
  await daemon.recover();
  await expect.poll(() => daemon.urlsOf(session.id)).toEqual([URL]);

  await daemon.crash();
  daemon.github.calls.length = 0;
  daemon.github.isInstalled = false;
  const later = await daemon.createsPr("GH_TOKEN=later gh pr create");
  await daemon.recover();

  await expect.poll(() => daemon.urlsOf(later.id)).toEqual([URL]);
  const asked = daemon.github.calls.filter(({ name }) => name === "currentPr");
  expect(asked.map(({ args }) => args[0].env.GH_TOKEN)).toEqual(["later", "later"]);
});

test("a look-up that is over a week old binds nothing", async () => {
  const daemon = await outage();
  const old = await daemon.createsPr();
  daemon.clock.jump(LOOKUP_RETENTION_MS + DAY_MS);
  const later = await daemon.createsPr();

  await daemon.recover();

  await expect.poll(() => daemon.urlsOf(later.id)).toEqual([URL]);
  expect(await daemon.urlsOf(old.id)).toEqual([]);
});

test.each([
  ["new", 0, 1],
  ["hours old", 2 * HOUR_MS, 2],
])("two %s look-ups that always fail do not starve an older one", async (_, ageMs, rounds) => {
  const daemon = await outage();
  async function round() {
    await daemon.clock.advance(LOOKUP_RETRY_MS);
    await expect.poll(daemon.clock.timerCount).toBeGreaterThanOrEqual(timers);
  }
  const older = await daemon.createsPr();
  let timers = daemon.clock.timerCount();
  for (let count = 0; count < 3; count += 1) await round();
  for (const token of ["a", "b"]) await daemon.createsPr(`GH_TOKEN=${token} gh pr create`);
  const { currentPr } = daemon.github.gh;
  daemon.github.gh.currentPr = (place) =>
    place.env?.GH_TOKEN ? Promise.reject(new Error("HTTP 401")) : currentPr(place);
  daemon.github.isInstalled = true;
  daemon.clock.jump(ageMs);
  timers = daemon.clock.timerCount();

  for (let count = 0; count < rounds; count += 1) await round();

  await expect.poll(() => daemon.urlsOf(older.id)).toEqual([URL]);
});
