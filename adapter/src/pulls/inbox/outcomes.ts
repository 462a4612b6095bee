import type { Schemas } from "@homeward/sdk";
import type { ChannelContext } from "../../channels/channel.ts";
import type { Setback } from "../../delivery/retry.ts";
import { judgeSetback } from "../../delivery/retry.ts";
import type { InboxEvent, Reason } from "./event.ts";
import { REASONS, WAITS_FOR_AGENT } from "./event.ts";
import type { EventStore } from "./event-store.ts";
import type { SubjectStore } from "./subject-store.ts";
import type { TopicStore } from "./watch-store.ts";

export interface Outcome {
  reason: Reason;
  detail?: string | undefined;
  retryAtMs?: number | undefined;
}

const HELD_REASONS: Record<string, Reason> = {
  usage_limit: "usage_limit",
  login: "agent_logged_out",
  lost_history: "session_lost",
};

export function outcomeOfHold({ cause, message, retryAt }: Schemas["Hold"]): Outcome {
  const retryAtMs = Date.parse(retryAt ?? "") || undefined;
  return { reason: HELD_REASONS[cause] ?? "model_unavailable", detail: message, retryAtMs };
}

export interface Outcomes {
  /** Records where events stand. A wait recorded here has no horizon. */
  conclude(events: readonly InboxEvent[], outcome: Outcome): void;
  /**
   * Charges a setback to the events: backpressure costs time, and a failure an attempt. Returns false
   * when that was the last that one could bear, which is then dead.
   */
  setBack(events: readonly InboxEvent[], kind: Setback["kind"], outcome: Outcome): boolean;
}

export function createOutcomes(
  { database, clock, log }: ChannelContext,
  stores: { events: EventStore; topics: TopicStore; subjects: SubjectStore },
  everyMs: number,
): Outcomes {
  function conclude(events: readonly InboxEvent[], outcome: Outcome): void {
    const { reason, detail, retryAtMs = 0 } = outcome;
    // Waiting for the agent is no setback, and leaves none behind.
    const fresh = WAITS_FOR_AGENT.includes(reason) && {
      retry: { attempts: 0, waitedMs: 0, triedAtMs: clock.now(), notBeforeMs: retryAtMs },
    };
    const changed = events.filter(
      (event) => event.reason !== reason || (fresh && event.retry?.notBeforeMs !== retryAtMs),
    );
    const [first] = changed;
    if (first === undefined) return;
    const [state] = REASONS[reason];
    database.transaction(() => {
      for (const event of changed) {
        stores.events.update(event, { reason, detail, ...fresh });
        if (state === "superseded") stores.topics.free(event.subjectId, event.id);
      }
      if (state === "dead" || state === "retired") announce(first, changed.length, outcome);
    });
  }

  function setBack(
    events: readonly InboxEvent[],
    kind: Setback["kind"],
    outcome: Outcome,
  ): boolean {
    const { reason } = outcome;
    // A try that is put off says nothing new, and must not wipe out why the last one failed.
    const detail =
      outcome.detail ?? events.find((event) => event.reason === reason)?.detail ?? undefined;
    // Webhooks bring tries forward, and must not spend three attempts in as many seconds.
    const setback = { kind, reason, everyMs, retryAfterMs: everyMs / 2 };
    return database.transaction(() => {
      const exhausted = events.filter((event) => {
        const verdict = judgeSetback(event.retry, setback, clock.now());
        if (verdict.next === "give-up") return true;
        stores.events.update(event, { reason, detail, retry: verdict.retry });
        return false;
      });
      conclude(exhausted, {
        ...outcome,
        reason: lastReason(kind, reason),
        detail: detail ?? REASONS[reason][1],
      });
      return exhausted.length === 0;
    });
  }

  function announce(event: InboxEvent, count: number, outcome: Outcome): void {
    const { reason, detail } = outcome;
    const { url } = stores.subjects.get(event.subjectId).details;
    const [state] = REASONS[reason];
    const fields = { url, kind: event.content.kind, count, reason, detail };
    if (state === "retired") {
      log.info(fields, "An event is retired, as no session follows its pull request");
      return;
    }
    log.error(fields, "An event is dead. To try it again, run: homeward replay");
  }

  return { conclude, setBack };
}

function lastReason(kind: Setback["kind"], reason: Reason): Reason {
  if (reason === "send_unclear") return "unsettled";
  return kind === "failure" ? "attempts_exhausted" : "waited_too_long";
}
