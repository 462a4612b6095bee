import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { answered } from "../harness/answer.ts";
import type { Case } from "../harness/case.ts";
import { check, checkEqual } from "../harness/check.ts";
import { bind, numbersOf, pr } from "../steps/bindings.ts";
import { type EventStream, openEvents } from "../steps/events.ts";
import { openSession, unknownSession } from "../steps/session.ts";
import { received, seesAgent } from "../steps/turns.ts";

/** Long enough for most daemons to stream the pieces so far. One that does not passes all the same. */
const BETWEEN_PIECES_MS = 150;

type Update = { sessionUpdate?: string; content?: { text?: string } };

/** Each event's id and its piece of text. A message stands once, in however many pieces it came. */
function outline(events: EventStream["events"]): string[] {
  const lines: string[] = [];
  let message: { kind: string; text: string } | undefined;
  for (const { id, type, data } of events) {
    const { sessionUpdate: kind = "", content } = (data.update ?? {}) as Update;
    const text = kind.endsWith("_chunk") ? content?.text : undefined;
    const before = text !== undefined && message?.kind === kind ? message.text : undefined;
    if (before !== undefined) lines.pop();
    message = text === undefined ? undefined : { kind, text: (before ?? "") + text };
    lines.push(`${id} ${message?.text ?? type}`);
  }
  return lines;
}

export const eventCases: Case[] = [
  {
    id: "events.turn",
    profile: "sessions",
    rule: "A turn's updates and its end are streamed, in order, with its promptId.",
    async run(context) {
      const [text, reply] = [context.newText(), randomUUID()];
      context.needPrompts();
      context.target.daemon?.standIn.on(text, { kind: "reply", text: reply });
      const session = await openSession(context);
      const stream = await openEvents(context, session);
      const promptId = await session.admit(text);
      const end = await stream.next("turn_complete", promptId);
      checkEqual(end.data.stopReason, "end_turn", "The stopReason");
      const updates = stream.events
        .slice(0, stream.events.indexOf(end))
        .filter((event) => event.type === "session_update" && event.promptId === promptId);
      const sought = seesAgent(context) ? reply : "agent_message_chunk";
      check(
        updates.some(({ data }) => JSON.stringify(data.update).includes(sought)),
        "No session_update before turn_complete has the agent's reply in data.update.",
      );
    },
  },
  {
    id: "events.resume",
    profile: "sessions",
    rule: "Last-Event-ID replays the later events and no others, from within a message too, and then sends replay_complete.",
    async run(context) {
      context.needPrompts();
      const standIn = context.target.daemon?.standIn;
      const text = context.newText();
      const say = (piece: string): { kind: "reply"; text: string } => ({
        kind: "reply",
        text: piece,
      });
      standIn?.on(text, say("One, "), say("two, "), { kind: "hold", gate: text }, say("three."));
      const session = await openSession(context);
      const live = await openEvents(context, session);
      const first = await live.next("turn_complete", await session.admit(context.newText()));
      const promptId = await session.admit(text);
      if (standIn) {
        await received(context, text);
        await sleep(BETWEEN_PIECES_MS);
        standIn.release(text);
      }
      const { id: to = 0 } = await live.next("turn_complete", promptId);

      const piece = live.events.find(
        ({ id = 0, data }) =>
          id > (first.id ?? 0) && JSON.stringify(data).includes("agent_message_chunk"),
      );
      for (const from of [first.id, piece?.id].filter((id) => id !== undefined)) {
        const resumed = await openEvents(context, session, from);
        await resumed.next("replay_complete");
        checkEqual(
          outline(resumed.events.filter(({ id }) => id !== undefined && id <= to)),
          outline(live.events.filter(({ id = 0 }) => id > from && id <= to)),
          `What is replayed after ${from}`,
        );
      }
    },
  },
  {
    id: "events.binding",
    profile: "sessions",
    rule: "A bind is streamed as session_metadata_updated, with all of the session's bindings.",
    async run(context) {
      const session = await openSession(context);
      await bind(context, session, pr(1));
      const stream = await openEvents(context, session);
      await bind(context, session, pr(2));
      const { data } = await stream.next("session_metadata_updated");
      check(Array.isArray(data.prs), "The event has no data.prs.");
      checkEqual(numbersOf({ prs: data.prs }), [1, 2], "The event's numbers");
    },
  },
  {
    id: "events.unknown-session",
    profile: "sessions",
    rule: "The stream of an unknown session gets 404 session_not_found.",
    async run(context) {
      const answer = await context.send("streamSessionEvents", { params: unknownSession() });
      answered(answer, "404 session_not_found");
    },
  },
];
