import { join } from "node:path";
import { SECOND_MS } from "@homeward/base";
import { expect, test } from "vitest";
import { createMeter } from "../agents/acp/meter.ts";
import { plain } from "../agents/dialects/plain.ts";
import { qwen } from "../agents/dialects/qwen.ts";
import { daemonInClone } from "../testing/clone.fixture.ts";
import { usageOf } from "./turn-outcome.ts";

async function onBranch() {
  const daemon = await daemonInClone();
  daemon.git("switch", "--create", "fix");
  const session = await daemon.createSession();
  await daemon.converse(session);
  const commit = (subject: string) => daemon.git("commit", "--allow-empty", `--message=${subject}`);
  let count = 0;

  /** The subjects of what a relayed turn pushed, in which the agent does `work`. */
  async function pushedBy(work: () => void) {
    await daemon.clock.advance(SECOND_MS);
    const text = `hold ${++count}`;
    const admitted = await session.relay(text);
    const turn = await daemon.turnOf(text);
    work();
    turn!.end();
    await daemon.untilIdle(session);
    const { pushed, pushedPending } = await session.turn(admitted);
    expect(pushedPending).toBeUndefined();
    await daemon.clock.advance(SECOND_MS);
    return pushed.commits.map(({ subject }) => subject);
  }
  return { ...daemon, commit, pushedBy };
}

test("a turn reports the commits that it pushed, and none that it only made or that went before", async () => {
  const { git, commit, pushedBy } = await onBranch();
  const push = () => git("push", "origin", "fix");
  expect(await pushedBy(() => [commit("One"), push(), commit("Two"), push()])).toEqual([
    "Two",
    "One",
  ]);
  expect(await pushedBy(() => commit("Three"))).toEqual([]);
  expect(await pushedBy(() => [commit("Four"), push(), commit("Five")])).toEqual(["Four", "Three"]);
});

test("what a rebase takes from the base, and what another worktree pushes, is not the turn's", async () => {
  const { git, gitIn, root, commit, pushedBy } = await onBranch();
  const other = join(root, "other");
  commit("Ours");
  git("push", "origin", "fix");
  git("worktree", "add", other, "main");
  const pushToMain = (subject: string) => {
    gitIn(other, "commit", "--allow-empty", `--message=${subject}`);
    gitIn(other, "push", "origin", "main");
  };
  pushToMain("Theirs");

  const subjects = await pushedBy(() => {
    git("rebase", "--keep-empty", "origin/main");
    git("push", "--force", "origin", "fix");
    pushToMain("Theirs, meanwhile");
  });
  expect(subjects).toEqual(["Ours"]);
});

function costing(amount: unknown) {
  return {
    sessionUpdate: "usage_update",
    used: 1,
    size: 2,
    cost: { amount, currency: "USD" },
  } as never;
}

test.each([
  ["a total that goes on from the last process", 0.2, 0.3],
  ["a total that has fallen since", 0.9, undefined],
  ["a total whose start nobody saw", undefined, undefined],
])("a turn's cost is read from %s", (_, lastSpent, cost) => {
  const meter = createMeter();
  const costs = [0.5, 0.75].map((total) => {
    meter.beginTurn();
    meter.hear(costing(total), plain);
    return usageOf(meter.endTurn({}, plain)!, lastSpent).cost?.amount;
  });
  expect(costs).toEqual([cost, 0.25]);
});

test("tokens are the answer's or the sum of the updates', and nonsense is none", () => {
  const meter = createMeter();
  const chunk = {
    sessionUpdate: "agent_message_chunk",
    _meta: { usage: { totalTokens: 4 } },
  } as never;
  meter.beginTurn();
  for (const update of [chunk, chunk, costing("much")]) meter.hear(update, qwen);
  expect(meter.endTurn({}, qwen)).toEqual({ tokens: 8 });
  meter.beginTurn();
  expect(meter.endTurn({ usage: { totalTokens: 12 } }, plain)).toEqual({ tokens: 12 });
  expect(meter.endTurn({ usage: { totalTokens: -1 } }, plain)).toBeUndefined();
});
