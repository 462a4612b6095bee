import { DatabaseSync } from "node:sqlite";
import { DAY_MS, MINUTE_MS, migrate, SECOND_MS, silentLog } from "@homeward/base";
import { expect, test } from "vitest";
import { createMemoryDaemon } from "../../channel-tests/memory-daemon.ts";
import { MIGRATIONS } from "../../migrations.ts";
import { markdownDialect } from "../outbox/dialect.ts";
import type { SendResult } from "../outbox/part.ts";
import type { FindResult } from "../outbox/transport.ts";
import { createPlainChat } from "./conversations.ts";

const UNCLEAR = { outcome: "unclear", reason: "Reset." } as const;
const LONG_REPLY = "word ".repeat(200);

function story() {
  const database = migrate(new DatabaseSync(":memory:"), MIGRATIONS);
  const daemon = createMemoryDaemon();
  /** `lands` says whether the platform took the message, whatever it answered. */
  const sends: { result: SendResult | Promise<SendResult>; lands?: boolean }[] = [];
  const looks: FindResult[] = [];
  const tried: string[] = [];
  const posted: string[] = [];
  const requests: string[] = [];
  let now = Date.UTC(2027, 0, 1);

  const launch = () =>
    createPlainChat({
      context: {
        name: "test",
        database,
        waits: { until: () => undefined, hold() {} },
        clock: { now: () => now, after: () => () => {} },
        newId: () => crypto.randomUUID(),
        log: silentLog,
        daemons: [{ baseUrl: "http://daemon.invalid" }],
        fetch(request) {
          requests.push(new URL(request.url).pathname.split("/")[3] ?? "create");
          return daemon.fetch(request);
        },
      },
      settings: { channel: "test" },
      dialect: markdownDialect(500),
      async send({ text }) {
        const { result, lands } = sends.shift() ?? { result: { outcome: "sent" }, lands: true };
        tried.push(text);
        if (lands) posted.push(text);
        return result;
      },
      findSent: async ({ marker }) =>
        looks.shift() ?? {
          outcome: posted.some((text) => text.includes(marker)) ? "found" : "absent",
        },
    });
  let conversations = launch();

  return {
    ...{ database, daemon, sends, looks, tried, posted, requests },
    now: () => now,
    accept(id: string, { thread = "issue", sentAtMs = now } = {}) {
      const sender = { id: "reviewer", name: "reviewer" };
      conversations.accept({ id, sentAtMs, thread, address: thread, sender, prompt: id });
    },
    advance(afterMs = 0) {
      now += afterMs;
      return conversations.advance();
    },
    restart() {
      conversations = launch();
    },
    state: (id: string) => conversations.progress(id)?.state,
  };
}

test("a thread's messages share a session and run in order, and each runs once", async () => {
  const { accept, advance, daemon } = story();
  for (const id of ["a", "b", "a"]) accept(id);
  accept("c", { thread: "other" });
  await advance();

  const bySession = Map.groupBy(daemon.prompts, ({ sessionId }) => sessionId);
  expect([...bySession.values()].map((prompts) => prompts.map(({ text }) => text))).toEqual([
    ["a", "b"],
    ["c"],
  ]);
});

test("a session is held until its reply is read, and then released", async () => {
  const { accept, advance, requests } = story();
  for (const id of ["a", "b"]) {
    accept(id);
    await advance();
  }
  expect(requests).toEqual([
    "create",
    "prompt",
    "turns",
    "detach",
    "resume",
    "prompt",
    "turns",
    "detach",
  ]);
});

test("a message accepted in a transaction that fails was never accepted", async () => {
  const { accept, database, state } = story();
  const failing = () =>
    database.transaction(() => {
      accept("a");
      throw new Error("The caller's own write failed.");
    });
  expect(failing).toThrow();
  expect(state("a")).toBeUndefined();
});

test("each part has its own marker, so an unclear one is not mistaken for the part before", async () => {
  const { accept, advance, daemon, sends, posted, state } = story();
  daemon.scripts.push({ reply: LONG_REPLY });
  sends.push({ result: { outcome: "sent" }, lands: true }, { result: UNCLEAR });
  accept("a");
  await advance();
  await advance(MINUTE_MS);

  expect(state("a")).toBe("dead");
  expect(posted).toHaveLength(1);
});

test.each([
  { lands: true, end: "published" },
  { lands: false, end: "dead" },
])(
  "after a crash in a send (landed: $lands) the reply is $end, and not sent again",
  async ({ lands, end }) => {
    const { accept, advance, restart, sends, tried, state } = story();
    sends.push({ result: new Promise(() => {}), lands });
    accept("a");
    void advance();
    await expect.poll(() => tried).toHaveLength(1);
    restart();
    await advance(MINUTE_MS);

    expect(state("a")).toBe(end);
    expect(tried).toHaveLength(1);
  },
);

test("a look that fails, or comes before a slow request lands, does not end the reply", async () => {
  const { accept, advance, sends, looks, state } = story();
  sends.push({ result: UNCLEAR, lands: true });
  looks.push({ outcome: "absent" }, { outcome: "unknown", reason: "502" });
  accept("a");
  const states = [];
  for (const afterMs of [0, 10 * SECOND_MS, MINUTE_MS]) {
    await advance(afterMs);
    states.push(state("a"));
  }
  expect(states).toEqual(["waiting", "waiting", "published"]);
});

test("a refused reply is tried three times, and holds up no other thread", async () => {
  const { accept, advance, sends, state } = story();
  const refuseNext = () => sends.push({ result: { outcome: "refused", reason: "Locked." } });
  refuseNext();
  accept("a");
  accept("b", { thread: "other" });
  await advance();
  expect([state("a"), state("b")]).toEqual(["waiting", "published"]);

  for (const expected of ["waiting", "dead"]) {
    refuseNext();
    await advance(MINUTE_MS);
    expect(state("a")).toBe(expected);
  }
});

test("a rate limit holds every thread's replies until it is over, across a restart", async () => {
  const { accept, advance, restart, sends, tried, posted } = story();
  sends.push({ result: { outcome: "deferred", reason: "429", retryAfterMs: MINUTE_MS } });
  accept("a");
  accept("b", { thread: "other" });
  await advance();
  restart();
  await advance(MINUTE_MS - 1);
  expect(tried).toHaveLength(1);
  await advance(1);
  expect(posted).toHaveLength(2);
});

test.each(["<no-reply/>", " `<No-Reply />`\n", "\n\t"])("the reply %j is silent", async (reply) => {
  const { accept, advance, daemon, state } = story();
  daemon.scripts.push({ reply });
  accept("a");
  await advance();
  expect(state("a")).toBe("silent");
});

test("after 30 days a message and its reply are forgotten, and it still cannot run again", async () => {
  const { accept, advance, daemon, database, now, state } = story();
  const sentAtMs = now();
  accept("old");
  await advance();
  await advance(31 * DAY_MS);
  expect(database.all("SELECT seq FROM messages UNION ALL SELECT seq FROM outbox")).toEqual([]);

  accept("old", { sentAtMs });
  accept("new");
  await advance();
  expect(state("old")).toBe("dead");
  expect(daemon.prompts.map(({ text }) => text)).toEqual(["old", "new"]);
});

test("a thread keeps its session while it is used, and is forgotten after 180 silent days", async () => {
  const { accept, advance, database } = story();
  for (const thread of ["silent", "lively"]) accept(thread, { thread });
  await advance();
  await advance(100 * DAY_MS);
  accept("again", { thread: "lively" });
  await advance();
  await advance(81 * DAY_MS);

  expect(database.all("SELECT thread FROM threads")).toEqual([{ thread: "lively" }]);
});
