import { MINUTE_MS } from "@homeward/base";
import { expect, test } from "vitest";
import { createMemoryMachine } from "../machine/memory-machine.ts";
import { daemonInClone } from "../testing/clone.fixture.ts";
import { startDaemon } from "../testing/daemon.fixture.ts";
import { createTestGh } from "../testing/gh.fixture.ts";

async function begin() {
  const daemon = await daemonInClone();
  const prs = [daemon.github.open(), daemon.github.open()];
  const session = await daemon.createSession();
  for (const { number } of prs) await session.bind(number);
  return { ...daemon, prs, session };
}

test("every five minutes one call refreshes states and linked issues, in place", async () => {
  const { github, prs, session, clock } = await begin();
  const before = await session.describe();
  await clock.advance(MINUTE_MS);
  const issues = [
    { number: 5, url: "https://github.com/acme/widgets/issues/5", state: "completed" },
  ];
  Object.assign(prs[0], { state: "merged", issues });

  await clock.advance(5 * MINUTE_MS - 1);
  expect(github.calls).toHaveLength(1);
  await clock.advance(1);
  expect(await session.describe()).toMatchObject({
    updatedAt: before.updatedAt,
    prs: [
      { ...before.prs[0], state: "merged", issues },
      { ...before.prs[1], state: "open" },
    ],
  });
});

test("a closed PR is seen to reopen while another is open, and with none open gh is not called", async () => {
  const { github, prs, session, clock } = await begin();
  prs[0].state = "closed";
  await clock.advance(MINUTE_MS);
  prs[0].state = "open";
  prs[1].state = "merged";
  await clock.advance(5 * MINUTE_MS);
  expect((await session.describe()).prs).toMatchObject([{ state: "open" }, { state: "merged" }]);

  prs[0].state = "closed";
  await clock.advance(30 * MINUTE_MS);
  expect(github.calls).toHaveLength(3);
});

test("an archived session's states are refreshed once more, and then left", async () => {
  const { github, prs, session, clock, post } = await begin();
  await clock.advance(MINUTE_MS);
  prs[0].state = "merged";
  await post("/sessions/archive", { sessionIds: [session.id] });
  await clock.advance(30 * MINUTE_MS);
  expect((await session.describe()).prs).toMatchObject([{ state: "merged" }, { state: "open" }]);
  expect(github.calls).toHaveLength(2);
});

test("an archived session's last round waits for a forge that is down", async () => {
  const { github, prs, session, clock, post } = await begin();
  await clock.advance(MINUTE_MS);
  prs[0].state = "merged";
  github.isDown = true;
  await post("/sessions/archive", { sessionIds: [session.id] });
  await clock.advance(5 * MINUTE_MS);
  github.isDown = false;
  await clock.advance(30 * MINUTE_MS);
  expect((await session.describe()).prs).toMatchObject([{ state: "merged" }, { state: "open" }]);
  expect(github.calls).toHaveLength(3);
});

test("gh is never sent to a host that the workspace has no remote on", async () => {
  const { github, prs, session, clock } = await begin();
  await session.bind(1, "https://elsewhere.test/acme/widgets/pull/1");
  await session.bind(2, "https://gitlab.test/acme/widgets/-/merge_requests/2");
  prs[0].state = "merged";
  await clock.advance(MINUTE_MS);

  await expect
    .poll(async () => (await session.describe()).prs.map(({ state }) => state))
    .toEqual(["merged", "open", undefined, undefined]);
  expect(github.calls.map(({ args }) => args[1])).toEqual(["github.com"]);
});

test("without gh the states stand, and the log says so once", async () => {
  const { github, session, clock, logged } = await begin();
  await clock.advance(MINUTE_MS);
  github.isInstalled = false;
  await clock.advance(15 * MINUTE_MS);

  expect(logged).toMatchObject([{ cause: "gh could not be started (ENOENT)." }]);
  expect((await session.describe()).prs).toMatchObject([{ state: "open" }, { state: "open" }]);
});

/** Sixty open pull requests, which take two requests a round. */
async function twoBatches(options = {}) {
  const machine = createMemoryMachine();
  const github = createTestGh(machine.git, "acme/widgets");
  const daemon = await startDaemon({ machine: { ...machine, gh: github.gh }, ...options });
  for (let sessions = 0; sessions < 6; sessions += 1) {
    const session = await daemon.createSession();
    for (let prs = 0; prs < 10; prs += 1) await session.bind(github.open().number);
  }
  return { github, clock: daemon.clock };
}

test("no request is made while a channel is held by a rate limit or the reserve", async () => {
  const limited = new Set(["github.com"]);
  const { github, clock } = await twoBatches({ isRateLimited: (host) => limited.has(host) });
  await clock.advance(11 * MINUTE_MS);
  expect(github.calls).toHaveLength(0);
  limited.clear();
  await clock.advance(5 * MINUTE_MS);
  expect(github.calls).toHaveLength(2);
});

test.each([
  [
    "the last fifth of the quota",
    30,
    (github, resetAt) => {
      github.quota = { limit: 5000, remaining: 999, resetAt };
    },
  ],
  [
    "a refusal for a rate limit",
    60,
    (github) => {
      github.refusal = "gh: You have exceeded a secondary rate limit. (HTTP 403)";
    },
  ],
])("%s ends the round, and is waited out for %i minutes", async (_, minutes, limit) => {
  const { github, clock } = await twoBatches();
  limit(github, clock.now() + 31 * MINUTE_MS);
  await clock.advance(minutes * MINUTE_MS);
  expect(github.calls).toHaveLength(1);
  Object.assign(github, { quota: undefined, refusal: undefined });
  await clock.advance(MINUTE_MS);
  expect(github.calls).toHaveLength(3);
});
