import { expect, test } from "vitest";
import { QUEUE_RETRY_MS } from "../limits.ts";
import { prUrl, startDaemon } from "../testing/daemon.fixture.ts";

async function busySession() {
  const daemon = await startDaemon();
  const session = await daemon.createSession();
  const running = await session.prompt("hold");
  const held = daemon.agents.lastTurn();
  const withdraw = async (...admitted) => {
    const promptIds = admitted.map(({ body }) => body.promptId);
    return (await daemon.post(`${session.path}/withdraw`, { promptIds })).body.turns;
  };
  async function finish() {
    held.end();
    await daemon.clock.advance(0);
    return daemon.agents.received().slice(1);
  }
  return { daemon, session, running, withdraw, finish };
}

test("a withdrawn turn never runs, not even under its key, and the running one is left alone", async () => {
  const { daemon, session, running, withdraw, finish } = await busySession();
  const second = await session.prompt("second", { idempotencyKey: "k" });
  await session.prompt("third");
  expect((await daemon.get(`${session.path}/queue`)).turns).toMatchObject([
    { title: "second" },
    { title: "third" },
  ]);

  expect(await withdraw(running, second)).toMatchObject([{ title: "second" }]);
  await session.prompt("second", { idempotencyKey: "k" });

  expect(await finish()).toEqual(["third"]);
  expect(await session.turn(second)).toMatchObject({
    state: "cancelled",
    cause: "withdrawn",
    started: false,
  });
  expect(await session.describe()).toMatchObject({ pendingTurns: 0 });
});

test("an unbind withdraws what was relayed about that pull request, and nothing else", async () => {
  const { session, finish } = await busySession();
  await session.bind(7);
  await session.bind(70);
  const kept = [`CI failed on ${prUrl(70)}, like ${prUrl(7)}`, `Look at ${prUrl(7)}`];
  await session.relay(`CI failed on ${prUrl(7)}`);
  await session.relay(kept[0]);
  await session.prompt(kept[1]);

  await session.unbind(prUrl(7));

  expect(await finish()).toEqual(kept);
});

test("a turn that is withdrawn while the queue is getting ready for it is not run", async () => {
  const slowDisk = Promise.withResolvers<void>();
  let isSlow = false;
  const resolve = async (path) => (isSlow ? slowDisk.promise.then(() => path) : path);
  const daemon = await startDaemon({ directories: { resolve } });
  const session = await daemon.createSession();
  const cutShort = await session.prompt("hold");
  daemon.agents.start = "fails";
  await daemon.crash();
  daemon.agents.start = "works";
  isSlow = true;
  await daemon.clock.advance(QUEUE_RETRY_MS);

  const { body } = await daemon.post(`${session.path}/withdraw`, {
    promptIds: [cutShort.body.promptId],
  });
  slowDisk.resolve();
  await daemon.clock.advance(0);

  expect(body.turns).toHaveLength(1);
  expect(daemon.agents.received()).toEqual(["hold"]);
  expect(await session.describe()).toMatchObject({ pendingTurns: 0 });
});
