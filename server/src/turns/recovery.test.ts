import { expect, test } from "vitest";
import { MAX_WAKE_ATTEMPTS, QUEUE_RETRY_MS } from "../limits.ts";
import { startDaemon, type TestDaemon } from "../testing/daemon.fixture.ts";
import { RESEND_NOTICE } from "./running-turn.ts";

test("after a crash the cut turn comes again under its notice, and queued ones once, with no client", async () => {
  const daemon = await startDaemon();
  const session = await daemon.createSession();
  await session.prompt("hold");
  const queued = await session.prompt("queued", { idempotencyKey: "k" });

  await daemon.crash();
  daemon.agents.lastTurn().end();
  await daemon.clock.advance(0);

  expect(daemon.agents.received()).toEqual(["hold", `${RESEND_NOTICE}hold`, "queued"]);
  expect(daemon.agents.history).toEqual(["launch 1", "end leftover 1", "launch 2"]);
  expect((await session.prompt("queued", { idempotencyKey: "k" })).body).toEqual(queued.body);
  expect((await session.describe()).state).toBe("dormant");
});

test("a turn is sent again at most twice, and then fails", async () => {
  const daemon = await startDaemon();
  const session = await daemon.createSession();
  const cursed = await session.prompt("hold");
  await session.prompt("next");

  for (let crashes = 0; crashes < 3; crashes += 1) await daemon.crash();

  const resent = `${RESEND_NOTICE}hold`;
  expect(daemon.agents.received()).toEqual(["hold", resent, resent, "next"]);
  expect((await session.turn(cursed)).state).toBe("failed");
});

test("a first turn that a crash cut short is history, whose loss waits for a person", async () => {
  const daemon = await startDaemon();
  const session = await daemon.createSession();
  const admitted = await session.prompt("hold");
  daemon.agents.conversations.clear();

  await daemon.crash();

  expect(await session.turn(admitted)).toMatchObject({ state: "failed", cause: "lost_history" });
  expect(daemon.agents.received()).toEqual(["hold"]);
});

test("more recovered sessions than may be live take turns", async () => {
  const daemon = await startDaemon();
  for (const name of ["a", "b", "c"]) await (await daemon.createSession()).prompt(`hold ${name}`);

  await daemon.crash({ maxLiveSessions: 1 });

  for (const name of ["a", "b", "c"]) {
    expect(daemon.agents.running.size).toBe(1);
    expect(daemon.agents.lastTurn().text).toBe(`${RESEND_NOTICE}hold ${name}`);
    daemon.agents.lastTurn().end();
    await daemon.clock.advance(0);
  }
});

test("a turn whose agent will not start says why it waits, and fails in the end", async () => {
  const daemon = await startDaemon();
  const session = await daemon.createSession();
  const admitted = await session.prompt("hold");
  daemon.agents.start = "fails";

  await daemon.crash();
  expect((await session.describe()).busyReason).toContain("exited with code 1");
  await daemon.clock.advance(MAX_WAKE_ATTEMPTS * QUEUE_RETRY_MS);

  expect(await session.turn(admitted)).toMatchObject({
    state: "failed",
    error: expect.stringContaining("exited with code 1"),
  });
});

test("a stop ends agents, timers and streams, read or not, and the next start carries on", async () => {
  const daemon = await startDaemon();
  const session = await daemon.createSession();
  await session.prompt("hold");
  daemon.agents.lastTurn().say("Halfway.");
  const streamed = Array.fromAsync(await session.stream());
  await daemon.send("GET", `${session.path}/events`, undefined, { "Last-Event-ID": "0" });

  await daemon.stop();
  await streamed;

  expect([daemon.agents.running.size, daemon.clock.timerCount()]).toEqual([0, 0]);
  expect(await session.prompt("late")).toMatchObject({
    status: 503,
    body: { code: "shutting_down" },
  });
  await daemon.start();
  expect(daemon.agents.received()).toEqual(["hold", `${RESEND_NOTICE}hold`]);
  expect(JSON.stringify(await session.transcript())).toContain("Halfway.");
});

test("on a full disk nothing is admitted, and all goes on once there is room", async () => {
  const daemon = await startDaemon();
  const session = await daemon.createSession();
  const running = await session.prompt("hold");
  await session.prompt("queued");

  daemon.disk.fill();
  daemon.agents.lastTurn().say("Finished.");
  daemon.agents.lastTurn().end();
  const refusals = [
    await session.prompt("refused", { idempotencyKey: "k" }),
    await session.bind(7),
    await session.settle("other"),
    await daemon.post("/session"),
    await daemon.request("DELETE", session.path),
  ];
  await daemon.clock.advance(10 * QUEUE_RETRY_MS);
  for (const refusal of refusals) {
    expect(refusal).toMatchObject({ status: 503, body: { code: "storage_unavailable" } });
  }
  expect(await daemon.snapshot()).toEqual({ bindings: [], partial: false });

  daemon.disk.heal();
  await daemon.clock.advance(QUEUE_RETRY_MS);
  await session.prompt("retried", { idempotencyKey: "k" });
  expect(await session.turn(running)).toMatchObject({
    state: "completed",
    resultText: "Finished.",
  });
  expect(daemon.agents.received()).toEqual(["hold", "queued", "retried"]);
});

test("when SQLite itself runs out of room, every 202 that it gave still holds", async () => {
  const daemon = await startDaemon({ maxPendingTurns: 100 });
  const session = await daemon.createSession();
  await session.prompt("hold");
  const { database } = daemon.disk;
  const pages = Number(database.prepare("PRAGMA page_count").get()?.page_count);
  database.exec(`PRAGMA max_page_count = ${pages + 20}`);

  const admitted = ["hold"];
  const statuses = new Set();
  for (let prompt = 0; prompt < 20; prompt += 1) {
    const text = `${prompt} ${"x".repeat(5000)}`;
    const { status } = await session.prompt(text);
    statuses.add(status);
    if (status === 202) admitted.push(text);
  }
  daemon.agents.lastTurn().end();
  await daemon.clock.advance(QUEUE_RETRY_MS);
  database.exec("PRAGMA max_page_count = 1000000");
  await daemon.clock.advance(QUEUE_RETRY_MS);

  expect([...statuses]).toEqual([202, 503]);
  expect(daemon.agents.received()).toEqual(admitted);
});

/** Delivers three keyed prompts to a sleeping session as a channel would, and returns their turns. */
async function deliverThree(
  daemon: TestDaemon,
  breakDisk: () => void,
  recover: () => Promise<void>,
) {
  const session = await daemon.createSession();
  await session.prompt("first");
  await session.detach();
  breakDisk();
  const admissions = [];
  for (const key of ["a", "b", "c"]) {
    for (;;) {
      const { clientId } = (await session.resume()).body;
      const answer = await session.prompt(key, { idempotencyKey: key });
      if (clientId !== undefined) await session.detach(clientId);
      if (answer.status === 202) admissions.push(answer);
      if (answer.status === 202) break;
      await recover();
    }
  }
  await recover();
  return Promise.all(admissions.map(session.turn));
}

test.each(["a failed commit", "a crash"])(
  "%s at any point loses and repeats nothing",
  async (fault) => {
    let reached = true;
    for (let point = 1; reached; point += 1) {
      const daemon = await startDaemon();
      let failing = 0;
      function breakDisk() {
        failing = daemon.disk.commits + point;
        daemon.disk.fails = (commit) =>
          fault === "a crash" ? commit >= failing : commit === failing;
      }
      async function recover() {
        reached = daemon.disk.commits >= failing;
        daemon.disk.heal();
        if (fault === "a crash") await daemon.crash();
        await daemon.clock.advance(QUEUE_RETRY_MS);
      }

      const turns = await deliverThree(daemon, breakDisk, recover);

      const unmarked = daemon.agents.received().filter((text) => !text.startsWith(RESEND_NOTICE));
      expect(unmarked, `at commit ${point}`).toEqual(["first", "a", "b", "c"]);
      expect(turns.map((turn) => turn.state)).toEqual(["completed", "completed", "completed"]);
      expect(daemon.agents.running.size).toBe(0);
    }
  },
);
