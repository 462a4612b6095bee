import { expect, test } from "vitest";
import { listenOnLoopback } from "./daemon.fixture.ts";
import { streamEvents } from "./index.ts";

const frame = (id: number, data = {}) =>
  `id: ${id}\nevent: session_update\ndata: ${JSON.stringify({ id, v: 1, type: "session_update", data })}\n\n`;
const REPLAY_COMPLETE = 'data: {"v":1,"type":"replay_complete","data":{}}\n\n';

/** Each connection gets the next script. */
async function streamingDaemon(...scripts) {
  const lastEventIds: unknown[] = [];
  let open = 0;
  const { baseUrl } = await listenOnLoopback((request, response) => {
    open++;
    response.on("close", () => open--);
    (scripts[lastEventIds.push(request.headers["last-event-id"]) - 1] ?? scripts.at(-1))(response);
  });
  return { baseUrl, lastEventIds, openStreams: () => open };
}

async function take(count: number, stream) {
  const events = [];
  for await (const event of stream) if (events.push(event) === count) break;
  return events;
}

test("a broken stream resumes after the last whole event, through a refusal that passes", async () => {
  const daemon = await streamingDaemon(
    (response) => response.end(frame(1) + REPLAY_COMPLETE + frame(2).slice(0, 30)),
    (response) => response.writeHead(503).end('{"error":"Stopping.","code":"shutting_down"}'),
    (response) => response.write(`: still here\n\n${frame(2)}`),
  );
  const reasons: string[] = [];
  const onDisconnect = (error) => reasons.push(error.message);

  const events = await take(3, streamEvents(daemon, "s1", { lastEventId: 0, onDisconnect }));

  expect(events.map((event) => event.id ?? event.type)).toEqual([1, "replay_complete", 2]);
  expect(daemon.lastEventIds).toEqual(["0", "1", "1"]);
  expect(reasons).toEqual([expect.stringContaining("it ended the stream"), "Stopping."]);
  await expect.poll(daemon.openStreams).toBe(0);
});

test("a connection that has gone silent is replaced", async () => {
  const daemon = await streamingDaemon(
    (response) => response.flushHeaders(),
    (response) => response.write(frame(5)),
  );
  const [event] = await take(1, streamEvents({ ...daemon, timeoutMs: 300 }, "s1"));
  expect(event.id).toBe(5);
});

test("a character that arrives in two pieces stays whole", async () => {
  const bytes = new TextEncoder().encode(frame(1, { text: "修复 🎉" }));
  const body = ReadableStream.from([...bytes].map((byte) => Uint8Array.of(byte)));
  const options = { baseUrl: "http://daemon.test", fetch: async () => new Response(body) };
  const [event] = await take(1, streamEvents(options, "s1"));
  expect(event.data).toEqual({ text: "修复 🎉" });
});

test.each([
  [404, "session_not_found"],
  [401, "unauthorized"],
])("a lasting refusal, %i %s, is thrown", async (status, code) => {
  const daemon = await streamingDaemon((response) =>
    response.writeHead(status).end(JSON.stringify({ error: "No.", code })),
  );
  await expect(take(1, streamEvents(daemon, "s1"))).rejects.toMatchObject({ status, code });
});

test.each(["{broken", "[]", '{"id":1}'])("the event %s is thrown, not skipped", async (data) => {
  const daemon = await streamingDaemon((response) => response.write(`data: ${data}\n\n`));
  await expect(take(1, streamEvents(daemon, "s1"))).rejects.toThrow("answer is malformed");
});

test("aborting ends the stream quietly and hangs up", async () => {
  const daemon = await streamingDaemon((response) => response.write(frame(1)));
  const reader = new AbortController();
  const stream = streamEvents(daemon, "s1", { signal: reader.signal });
  await stream.next();
  const next = stream.next();
  reader.abort();
  expect(await next).toEqual({ done: true, value: undefined });
  await expect.poll(daemon.openStreams).toBe(0);
});

test("a reader can give up at the first lost connection", async () => {
  const daemon = await streamingDaemon((response) => response.destroy());
  const onDisconnect = (error) => {
    throw error;
  };
  await expect(take(1, streamEvents(daemon, "s1", { onDisconnect }))).rejects.toThrow("No answer");
  expect(daemon.lastEventIds).toHaveLength(1);
});
