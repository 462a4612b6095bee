import { isEvent, type Schemas } from "@homeward/sdk";
import { check, checkEqual } from "../../harness/check.ts";
import { type EventStream, openEvents } from "../../steps/events.ts";
import type { Turn } from "../model.ts";
import { eventually, type Stage, type TrackedSession } from "../stage.ts";

/** A replay must have a session's 100 latest events. So many lines are surely among them. */
const LINES_SURELY_KEPT = 10;

type SessionEvent = Schemas["SessionEvent"];

/** Compares what a session's stream has shown with the model. It is open while there is a client. */
export async function checkEvents(stage: Stage, session: TrackedSession): Promise<void> {
  const { seen } = session;
  if (session.clients.length === 0) stopListening(session);
  if (seen.listening) await checkStream(stage, session, seen.listening);
  await learnRequest(stage, session);
  if (seen.listening || session.clients.length === 0) return;
  const stream = await openEvents(stage.context, session);
  const lastEnded = session.turns.at(-1 - session.queue.length);
  seen.listening = { stream, from: session.events.length, lastEnded };
}

export function stopListening({ seen }: TrackedSession): void {
  seen.listening?.stream.close();
  seen.listening = undefined;
}

async function checkStream(
  stage: Stage,
  session: TrackedSession,
  { stream, from, lastEnded }: NonNullable<TrackedSession["seen"]["listening"]>,
): Promise<void> {
  const expected = linesOwed(session, from);
  await eventually(stage, () => {
    stream.check();
    // The end of a turn may be streamed a moment after it can be read.
    const lines = linesOf(session, stream.events, lastEnded);
    const at = Array.from({ length: Math.max(lines.length, expected.length) }).findIndex(
      (_, index) => lines[index] !== expected[index],
    );
    if (at < 0) return undefined;
    const [got = "nothing", owed = "nothing"] = [lines[at], expected[at]];
    const complaint = `The stream of session ${session.name} should next tell "${owed}", and tells "${got}".`;
    check(
      at >= lines.length - 1 && at < expected.length && owed.startsWith(lines[at] ?? ""),
      complaint,
    );
    return complaint;
  });
  const admissions = new Map(session.turns.map(({ admission }) => [admission.promptId, admission]));
  for (const { id, type, promptId = "" } of stream.events) {
    check(type !== "replay_complete", "A stream with no Last-Event-ID sent replay_complete.");
    const { lastEventId = -1 } = admissions.get(promptId) ?? {};
    check(
      id === undefined || id > lastEventId,
      `Event ${id} is of a turn whose admission has the lastEventId ${lastEventId}.`,
    );
  }
}

/** A turn that asks waits for an answer, and only an event has the request's id. */
async function learnRequest(stage: Stage, session: TrackedSession): Promise<void> {
  const { seen, queue } = session;
  const [running] = queue;
  const asker = `${running?.tag} ${running?.attempts}`;
  if (running?.agent !== "asks" || seen.askedBy === asker) return;
  const stream = seen.listening?.stream ?? (await openEvents(stage.context, session, 0));
  const request = await stage.context.until(
    `session ${session.name} streamed a new permission_request`,
    () => {
      stream.check();
      return stream.events
        .flatMap((event) => (isEvent(event, "permission_request") ? event.data : []))
        .find(({ requestId }) => !seen.requests.some((known) => known.requestId === requestId));
    },
  );
  if (!seen.listening) stream.close();
  checkEqual(
    request.options.map(({ kind }) => kind).sort(),
    ["allow_always", "allow_once", "reject_once"],
    "The kinds of the options",
  );
  seen.requests.push(request);
  seen.askedBy = asker;
}

/** Reconnects from the start, or from the id of an event that is `back` from the last. */
export async function checkReplay(
  stage: Stage,
  session: TrackedSession,
  back: number | undefined,
): Promise<void> {
  const live = session.seen.listening?.stream.events.filter(({ id }) => id !== undefined) ?? [];
  const since = back === undefined ? undefined : live.at(-back)?.id;
  const replay = await openEvents(stage.context, session, since ?? 0);
  const end = await replay.next("replay_complete");
  replay.close();
  check(end.id === undefined, "replay_complete has an id.");
  const events = replay.events.slice(0, replay.events.indexOf(end));
  const lines = linesOf(session, events);
  for (const { id, type } of events.filter((event) => event.id !== undefined)) {
    check((id ?? 0) > (since ?? -1), `A replay after event ${since} has event ${id}.`);
    checkEqual(
      type,
      live.find((event) => event.id === id)?.type ?? type,
      `The type of the replayed event ${id}`,
    );
  }
  if (since !== undefined) {
    const later = live.filter(({ id = 0 }) => id > since);
    const bindsIn = (all: SessionEvent[]) =>
      all.filter(({ type }) => type === "session_metadata_updated").map(({ id }) => id);
    checkEqual(
      bindsIn(events).slice(0, bindsIn(later).length),
      bindsIn(later),
      "The ids of the replayed binds",
    );
    return checkEqual(lines, linesOf(session, later), `What a replay after event ${since} tells`);
  }

  const kept = linesOwed(session, session.eventsKeptFrom).slice(-LINES_SURELY_KEPT);
  checkEqual(lines.slice(lines.length - kept.length), kept, "The end of what a replay tells");
  const all = linesOwed(session, 0);
  let next = 0;
  for (const line of lines) {
    next = all.indexOf(line, next) + 1;
    check(
      next > 0,
      `A replay of session ${session.name} tells "${line}", which did not happen then.`,
    );
  }
}

function linesOwed({ events }: TrackedSession, from: number): string[] {
  return events.slice(from).flatMap(({ line, turn }) => (turn?.isUnsure ? [] : line));
}

/** What the contract fixes of a stream, in the model's words. The pieces of a reply are joined. */
function linesOf(
  { turns }: TrackedSession,
  events: EventStream["events"],
  ignored?: Turn,
): string[] {
  const unsure = new Set(
    turns
      .filter((turn) => turn.isUnsure || turn === ignored)
      .map(({ admission }) => admission.promptId),
  );
  const lines: string[] = [];
  for (const event of events) {
    const { promptId = "An event with no promptId" } = event;
    if (isEvent(event, "permission_request")) lines.push("asked");
    if (isEvent(event, "permission_resolved") && event.data.outcome.outcome === "selected") {
      lines.push(`${event.data.requestId} answered ${event.data.outcome.optionId}`);
    }
    if (unsure.has(promptId)) continue;
    if (isEvent(event, "turn_complete") && event.data.stopReason === "end_turn")
      lines.push(`${promptId} completed`);
    if (
      isEvent(event, "session_update") &&
      event.data.update.sessionUpdate === "agent_message_chunk"
    ) {
      const said = `${promptId} said `;
      const start = lines.at(-1)?.startsWith(said) ? lines.pop() : said;
      lines.push(start + (Object(event.data.update.content).text ?? ""));
    }
  }
  return lines;
}
