import { TranscriptPageSchema } from "@homeward/openapi";
import { expect, test } from "vitest";
import {
  MAX_MESSAGE_PIECES,
  RETENTION_SWEEP_MS,
  STREAM_PAGE_EVENTS,
  TRANSCRIPT_RETENTION_MS,
  WRITE_BEHIND_MS,
} from "../limits.ts";
import { startDaemon } from "../testing/daemon.fixture.ts";

const textIn = (events) => events.map(({ data }) => data.update?.content?.text ?? "").join("");
const promptsIn = ({ events }) =>
  events.filter(({ type }) => type === "turn_admitted").map(({ data }) => data.text);

async function begin() {
  const daemon = await startDaemon();
  const session = await daemon.createSession();
  const page = async (query = "turns=50") =>
    TranscriptPageSchema.parse(await daemon.get(`${session.path}/transcript?${query}`));

  /** Leaves the turn running. */
  async function stream(pieces: string[]) {
    await session.prompt("hold");
    const turn = daemon.agents.lastTurn();
    for (const piece of pieces) turn.say(piece);
    await daemon.clock.advance(WRITE_BEHIND_MS);
    return turn;
  }

  async function reply(pieces: string[]) {
    (await stream(pieces)).end();
    await daemon.clock.advance(0);
  }
  return { daemon, session, page, stream, reply };
}

test("a finished message is one record, and a reader who left after any piece gets just the rest", async () => {
  const { daemon, session, stream } = await begin();
  const pieces = ["It ", "", 'was "a', " race\ud83d", "\ude00", "\n完"];
  const turn = await stream(pieces);
  const live = await session.transcript();
  expect(live).toHaveLength(2 + pieces.length);
  turn.end();
  await daemon.clock.advance(0);
  await daemon.crash();

  expect(daemon.disk.count("events")).toBe(4);
  for (const [index, { id }] of live.entries()) {
    const rest = await session.transcript(id);
    expect(textIn([...live.slice(0, index + 1), ...rest])).toBe(pieces.join(""));
    expect(rest[0].id).toBeGreaterThan(id);
  }
});

const numbered = (count: number) => Array.from({ length: count }, (_, index) => `${index} `);

test("a slow reader, whose message is joined while it reads, gets each word once", async () => {
  const { daemon, session, stream } = await begin();
  const pieces = numbered(3 * STREAM_PAGE_EVENTS);
  const reader = await session.stream();
  const turn = await stream(pieces);
  const events = [];
  while (events.length < 10) events.push((await reader.next()).value);

  turn.end();
  await daemon.clock.advance(0);
  while (events.at(-1).type !== "turn_complete") events.push((await reader.next()).value);

  expect(textIn(events)).toBe(pieces.join(""));
  expect(events.length).toBeLessThan(pieces.length);
});

test.each([
  ["by a prompt that is queued", ({ session }) => session.prompt("next")],
  ["by a crash", ({ daemon }) => daemon.crash()],
  [
    "by an upgrade from 0.1.0, which joined nothing",
    ({ daemon }) => {
      daemon.disk.database.exec("UPDATE sessions SET loose_pieces = 0");
      return daemon.crash();
    },
  ],
])("a message that is broken off %s resumes from every id", async (_, breakOff) => {
  const { daemon, session, page, stream } = await begin();
  const turn = await stream(numbered(4));
  const live = await session.transcript();
  await breakOff({ daemon, session });
  turn.say("");
  await daemon.clock.advance(WRITE_BEHIND_MS);

  expect(textIn((await page()).events)).toBe("0 1 2 3 ");
  for (const [index, { id }] of live.entries()) {
    const rest = await session.transcript(id);
    expect(textIn([...live.slice(0, index + 1), ...rest])).toBe("0 1 2 3 ");
    expect(rest.map(({ type }) => type)).not.toContain("transcript_cut");
  }
});

test("pieces that differ in more than their text stay apart", async () => {
  const { daemon, session, stream } = await begin();
  const turn = await stream(["a", "b"]);
  const content = { type: "text", text: "c" } as const;
  turn.update({ sessionUpdate: "agent_thought_chunk", content });
  turn.update({ sessionUpdate: "agent_message_chunk", content, messageId: "m" });
  turn.update({ sessionUpdate: "agent_message_chunk", content, messageId: "m" });
  turn.end();
  await daemon.clock.advance(0);

  expect((await session.transcript(2)).slice(0, -1)).toMatchObject([
    { id: 4, data: { update: { content: { text: "ab" } } } },
    { id: 5, data: { update: { sessionUpdate: "agent_thought_chunk", content } } },
    { id: 7, data: { update: { messageId: "m", content: { text: "cc" } } } },
  ]);
});

test("a message that goes on and on is joined as it goes, and counts by its joined size", async () => {
  const { daemon, session, stream } = await begin();
  await stream(Array(MAX_MESSAGE_PIECES + 1).fill("word "));

  expect(daemon.disk.count("events")).toBe(4);
  expect(textIn(await session.transcript())).toBe("word ".repeat(MAX_MESSAGE_PIECES + 1));
  const { size } = daemon.disk.database
    .prepare("SELECT transcript_characters AS size FROM sessions")
    .get();
  expect(size).toBeLessThan(10 * MAX_MESSAGE_PIECES);
});

test("turns are read a page at a time, back to the first", async () => {
  const { session, page } = await begin();
  for (const text of ["1", "2", "3", "4"]) await session.prompt(text);

  const latest = await page("turns=2");
  const earlier = await page(`turns=2&before=${latest.earlier}`);

  expect([latest, earlier].map(promptsIn)).toEqual([
    ["3", "4"],
    ["1", "2"],
  ]);
  expect([...earlier.events, ...latest.events]).toEqual(await session.transcript());
  expect([latest.lastEventId, earlier.earlier, earlier.isCut]).toEqual([16, undefined, false]);
});

test("a page has the whole of a turn that was pending at its start", async () => {
  const { daemon, session, page, stream } = await begin();
  await session.prompt("before");
  const turn = await stream(["Half"]);
  await session.prompt("queued");
  expect(promptsIn(await page("turns=1"))).toEqual(["hold", "queued"]);

  turn.end();
  await daemon.clock.advance(0);
  expect(textIn((await page("turns=1")).events)).toBe("HalfDone.");
});

test("a page and a stream both say where retention has cut, even if it left nothing", async () => {
  const { daemon, session, page, reply } = await begin();
  await reply(["Long ", "ago."]);
  daemon.clock.jump(TRANSCRIPT_RETENTION_MS);
  await daemon.clock.advance(RETENTION_SWEEP_MS);
  expect(await page()).toMatchObject({ events: [], isCut: true });
  expect(await session.transcript()).toMatchObject([{ type: "transcript_cut" }]);

  await session.resume();
  await reply(["Now."]);
  expect((await page()).isCut).toBe(true);
  expect((await session.transcript(4))[0].type).toBe("transcript_cut");
  expect((await session.transcript(5))[0].type).toBe("turn_admitted");
});

test("a change at the end of a large file survives the cut, in a call and in its request", async () => {
  const { daemon, session, stream } = await begin();
  const turn = await stream([]);
  const oldText = "A line of the file.\n".repeat(20_000);
  const content = [{ type: "diff", path: "a", oldText, newText: `${oldText}The change.\n` }];
  turn.update({ sessionUpdate: "tool_call", toolCallId: "1", title: "Edit", content });
  const command = `${"echo ".repeat(20_000)}the end`;
  turn.requestPermission({ toolCall: { toolCallId: "1", rawInput: { command } }, options: [] });
  await daemon.clock.advance(WRITE_BEHIND_MS);

  const [call, request] = await session.transcript(2);
  expect(call.data.update.content[0].patch).toMatch(/\n\+The change\.$/);
  expect(request.data.details).toMatch(/the end\na\n@@ .*\n\+The change\.$/s);
});

test("a cancel that names its turn spares the next one, however often it comes", async () => {
  const { daemon, session } = await begin();
  const [first, second] = [await session.prompt("hold"), await session.prompt("hold on")];

  for (const _ of [1, 2])
    await daemon.post(`${session.path}/cancel?promptId=${first.body.promptId}`);

  expect((await session.turn(first)).state).toBe("cancelled");
  expect((await session.turn(second)).state).toBe("running");
});
