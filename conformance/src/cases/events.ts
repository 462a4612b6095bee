import { randomUUID } from "node:crypto";
import { bind, numbersOf, pr } from "../steps/bindings.ts";
import { type EventStream, openEvents } from "../steps/events.ts";
import { openSession, unknownSession } from "../steps/session.ts";
import { seesAgent } from "../steps/turns.ts";
import { answered } from "../trial/answer.ts";
import type { Case } from "../trial/trial.ts";
import { check, checkEqual } from "../trial/verdicts.ts";

/** A replay may join the pieces of a message, under the id of the last. */
function idsOf({ events }: EventStream): number[] {
  const pieceOf = (index: number) => {
    const { sessionUpdate } = Object(events[index]?.data.update);
    return String(sessionUpdate).endsWith("_chunk") ? sessionUpdate : undefined;
  };
  return events.flatMap(({ id }, index) =>
    id === undefined || (pieceOf(index) && pieceOf(index) === pieceOf(index + 1)) ? [] : id,
  );
}

export const eventCases: Case[] = [
  {
    id: "events.turn",
    profile: "sessions",
    rule: "A turn's updates and its end are streamed, in order, with its promptId.",
    async run(trial) {
      const [text, reply] = [trial.newText(), randomUUID()];
      trial.needPrompts();
      trial.target.daemon?.witness.on(text, { kind: "reply", text: reply });
      const session = await openSession(trial);
      const stream = await openEvents(trial, session);
      const promptId = await session.admit(text);
      const end = await stream.next("turn_complete", promptId);
      checkEqual(end.data.stopReason, "end_turn", "The stopReason");
      const updates = stream.events
        .slice(0, stream.events.indexOf(end))
        .filter((event) => event.type === "session_update" && event.promptId === promptId);
      const sought = seesAgent(trial) ? reply : "agent_message_chunk";
      check(
        updates.some(({ data }) => JSON.stringify(data.update).includes(sought)),
        "No session_update before turn_complete has the agent's reply in data.update.",
      );
    },
  },
  {
    id: "events.resume",
    profile: "sessions",
    rule: "Last-Event-ID replays the later events and no others, and then sends replay_complete.",
    async run(trial) {
      trial.needPrompts();
      const session = await openSession(trial);
      const live = await openEvents(trial, session);
      const first = await live.next("turn_complete", await session.admit(trial.newText()));
      const last = await live.next("turn_complete", await session.admit(trial.newText()));
      const [from = 0, to = 0] = [first.id, last.id];

      const resumed = await openEvents(trial, session, from);
      await resumed.next("replay_complete");
      checkEqual(
        idsOf(resumed).filter((id) => id <= to),
        idsOf(live).filter((id) => id > from && id <= to),
        "The replayed ids",
      );
    },
  },
  {
    id: "events.binding",
    profile: "sessions",
    rule: "A bind is streamed as session_metadata_updated, with all of the session's bindings.",
    async run(trial) {
      const session = await openSession(trial);
      await bind(trial, session, pr(1));
      const stream = await openEvents(trial, session);
      await bind(trial, session, pr(2));
      const { data } = await stream.next("session_metadata_updated");
      check(Array.isArray(data.prs), "The event has no data.prs.");
      checkEqual(numbersOf({ prs: data.prs }), [1, 2], "The event's numbers");
    },
  },
  {
    id: "events.unknown-session",
    profile: "sessions",
    rule: "The stream of an unknown session gets 404 session_not_found.",
    async run(trial) {
      const answer = await trial.send("streamSessionEvents", { params: unknownSession() });
      answered(answer, "404 session_not_found");
    },
  },
];
