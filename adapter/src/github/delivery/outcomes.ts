import { postNotice } from "../../core/notices.ts";
import { judgeSetback, type Setback } from "../../core/patience.ts";
import type { GitHubChannelParts } from "../channel-parts.ts";
import { type InboxEvent, REASONS, type Reason } from "../inbox/event.ts";

type Parts = Pick<GitHubChannelParts, "context" | "config" | "inbox">;

export interface Outcome {
  reason: Reason;
  detail?: string | undefined;
  /** Whose owner should hear of it, if the events end dead. */
  sessionId?: string | undefined;
}

/** Records where events stand. A wait recorded here has no horizon. */
export function conclude(parts: Parts, events: readonly InboxEvent[], outcome: Outcome): void {
  const { inbox } = parts;
  const changed = events.filter(({ reason }) => reason !== outcome.reason);
  const [first] = changed;
  if (first === undefined) return;
  const [state] = REASONS[outcome.reason];
  inbox.transaction(() => {
    for (const event of changed) {
      inbox.events.update(event, { reason: outcome.reason, detail: outcome.detail });
      if (state === "superseded") inbox.topics.free(event.subjectId, event.id);
    }
    if (state === "dead" || state === "retired") announce(parts, first, changed.length, outcome);
  });
}

/**
 * Charges a setback to the events: backpressure costs time, and a failure an attempt. Returns false
 * when that used up the patience of one, which is then dead.
 */
export function setBack(
  parts: Parts,
  events: readonly InboxEvent[],
  kind: Setback["kind"],
  outcome: Outcome,
): boolean {
  const { inbox, context, config } = parts;
  const everyMs = config.pollInterval;
  // Webhooks bring passes forward, and must not spend three attempts in as many seconds.
  const setback = { kind, reason: outcome.reason, everyMs, retryAfterMs: everyMs / 2 };
  return inbox.transaction(() => {
    const exhausted = events.filter((event) => {
      const verdict = judgeSetback(event.patience, setback, context.clock.now());
      if (verdict.next === "give-up") return true;
      const { reason, detail } = outcome;
      inbox.events.update(event, { reason, detail, patience: verdict.patience });
      return false;
    });
    conclude(parts, exhausted, {
      ...outcome,
      reason: lastReason(kind, outcome.reason),
      detail: outcome.detail ?? REASONS[outcome.reason][1],
    });
    return exhausted.length === 0;
  });
}

function lastReason(kind: Setback["kind"], reason: Reason): Reason {
  if (reason === "send_unclear") return "unsettled";
  return kind === "failure" ? "attempts_exhausted" : "waited_too_long";
}

function announce(
  { context, inbox }: Parts,
  event: InboxEvent,
  count: number,
  { reason, detail, sessionId }: Outcome,
): void {
  const { url, repository, number } = inbox.subjects.get(event.subjectId).details;
  const [state, explanation] = REASONS[reason];
  const fields = { url, kind: event.content.kind, count, reason, detail };
  if (state === "retired") {
    context.log.info(fields, "An event is retired, as no session follows its pull request");
    return;
  }
  context.log.error(fields, "An event is dead. To try it again, run: homeward replay");
  const what = count === 1 ? "An event" : `${count} events`;
  const text = `${what} on ${repository}#${number} ended dead. ${explanation} To try again, run: homeward replay`;
  postNotice(
    context.database,
    { prUrl: url, sessionId: sessionId ?? null, text },
    context.clock.now(),
  );
}
