import { DAY_MS } from "@homeward/base";
import { expect, test } from "vitest";
import { MAX_RESENDS } from "../limits.ts";
import { startDaemon } from "../testing/daemon.fixture.ts";
import { PARKED_NOTICE, PARKED_REASON } from "./permission-waits.ts";

const PUSH = {
  toolCall: { toolCallId: "call-1", title: "git push" },
  options: [{ optionId: "yes", name: "Allow", kind: "allow_once" as const }],
};
const YES = { outcome: "selected", optionId: "yes" };

async function crowdedDaemon(limits = { maxLiveSessions: 1, maxWaitingSessions: 1 }) {
  const daemon = await startDaemon(limits);

  function ask() {
    daemon.agents.lastTurn().requestPermission(PUSH);
    return daemon.clock.advance(0);
  }

  async function askingSession(text: string) {
    const session = await daemon.createSession();
    const admitted = await session.relay(text);
    await ask();
    await session.detach();
    async function allow() {
      const [{ requestId }] = (await session.describe()).permissions;
      return daemon.post(`${session.path}/permission/${requestId}`, { outcome: YES });
    }
    return { ...session, allow, state: async () => (await session.turn(admitted)).state };
  }

  return { ...daemon, ask, askingSession };
}

test("eight sessions that wait for a permission keep their agents, and hold up no other", async () => {
  const daemon = await crowdedDaemon({});
  for (let count = 0; count < 8; count += 1) await daemon.askingSession("hold");

  await (await daemon.createSession()).relay("A comment.");

  expect(daemon.agents.received().at(-1)).toBe("A comment.");
  expect(daemon.agents.running.size).toBe(9);
});

test("a turn that is queued for a place starts as soon as its holder asks a person", async () => {
  const daemon = await startDaemon({ maxLiveSessions: 2 });
  for (const text of ["hold 1", "hold 2"]) await (await daemon.createSession()).prompt(text);
  await daemon.crash({ maxLiveSessions: 1 });
  expect(daemon.agents.turns).toHaveLength(3);

  daemon.agents.lastTurn().requestPermission(PUSH);
  await daemon.clock.advance(0);

  expect(daemon.agents.received()[3]).toContain("hold 2");
});

test("an answer reaches its agent at once, even when every place is taken", async () => {
  const daemon = await crowdedDaemon();
  const first = await daemon.askingSession("hold");
  const turn = daemon.agents.lastTurn();
  await (await daemon.createSession()).prompt("hold the only place");

  await first.allow();
  turn.end();
  await daemon.clock.advance(0);

  expect(await first.state()).toBe("completed");
});

test("past the limit the longest wait loses its agent, and keeps its turn and its request", async () => {
  const daemon = await crowdedDaemon();
  const first = await daemon.askingSession("hold first");
  await daemon.askingSession("hold second");
  await daemon.clock.advance(DAY_MS);

  expect([...daemon.agents.running]).toEqual([2]);
  expect(await first.state()).toBe("running");
  expect(await first.describe()).toMatchObject({ busyReason: PARKED_REASON, permissions: [{}] });

  await first.allow();

  expect(daemon.agents.lastTurn()).toMatchObject({
    text: `${PARKED_NOTICE}hold first`,
    conversation: "conversation-1",
  });
  expect((await first.describe()).busyReason).toBeUndefined();
});

test("no turn fails, however often it loses its agent that way", async () => {
  const daemon = await crowdedDaemon();
  const sessions = [await daemon.askingSession("hold 1"), await daemon.askingSession("hold 2")];

  for (let round = 0; round < 2 * (MAX_RESENDS + 2); round += 1) {
    await sessions[round % 2].allow();
    await daemon.ask();
  }

  expect([await sessions[0].state(), await sessions[1].state()]).toEqual(["running", "running"]);
});

test.each([
  ["cancel", "cancelled", 0],
  ["close", "cancelled", 0],
  ["restart", "running", 1],
])("after a %s, a turn that had lost its agent is %s", async (action, state, resends) => {
  const daemon = await crowdedDaemon();
  const first = await daemon.askingSession("hold first");
  await daemon.askingSession("hold second");

  if (action === "cancel") await daemon.post(`${first.path}/cancel`);
  if (action === "close") await daemon.request("DELETE", first.path);
  if (action === "restart") await daemon.stop().then(() => daemon.start());

  expect(await first.state()).toBe(state);
  expect((await first.describe()).permissions).toEqual([]);
  expect(daemon.agents.received().filter((text) => text.includes("first"))).toHaveLength(
    1 + resends,
  );
});
