import { counted, MINUTE_MS } from "@homeward/base";
import type { Follower } from "../delivery/follower.ts";
import { REASONS, type Reason } from "../pulls/inbox/event.ts";
import type { OpenEvents } from "../pulls/inbox/history-store.ts";
import { advice, type NamedPr, type Need } from "./need.ts";

/** How long an event may wait before it is listed. */
const USUAL_WAIT_MS = 10 * MINUTE_MS;
const BEHIND_A_PERSON_MS = 5 * MINUTE_MS;
const LONGER_WAITS_MS: Partial<Record<Reason, number>> = {
  session_busy: 30 * MINUTE_MS,
  queue_full: 30 * MINUTE_MS,
  waits_for_person: 30 * MINUTE_MS,
  public_queue: 30 * MINUTE_MS,
  admitted: 60 * MINUTE_MS,
  // These end by themselves sooner.
  ci_running: 45 * MINUTE_MS,
  authorship_unclear: 45 * MINUTE_MS,
};

const BEHIND_A_SESSION: Reason[] = ["session_busy", "queue_full", "waits_for_person", "admitted"];
/** These have an item already: the sender's, the pause's, or that of the event in front. */
const LISTED_OTHERWISE: Reason[] = ["sender_unapproved", "paused", "earlier_event"];

const AGENT_REMEDIES: Partial<Record<Reason, string>> = {
  usage_limit: "Wait for its end. If you have raised the limit, run: homeward replay",
  agent_logged_out: "Log in, then run: homeward replay",
  session_lost: "Bind another session to the pull request with: homeward follow",
};

/** What is known of a pull request's sessions. */
export interface Sessions {
  /** The one that its events go to. */
  followerOf(events: OpenEvents): Follower | undefined;
  /** What a daemon has said that this session needs. */
  needOf(sessionId: string): Need | undefined;
}

export function prOf({
  url,
  repository,
  number,
}: Pick<OpenEvents, "url" | "repository" | "number">): NamedPr {
  return { url, name: `${repository}#${number}` };
}

/** Nothing, unless the reason is one that holds a whole session or agent for hours. */
export function ofAgent(reason: Reason, message: string): Need | undefined {
  const otherwise = AGENT_REMEDIES[reason];
  if (otherwise === undefined) return undefined;
  // The brackets hold the agent's own words, which differ from one try to the next.
  const key = reason === "session_lost" ? message : message.replace(/ \(.*/s, "");
  return { kind: "agent", key, ...advice(message, otherwise) };
}

/** The needs of one pull request's waiting and dead events. */
export function ofEvents(open: OpenEvents[], sessions: Sessions, nowMs: number): Need[] {
  const { dead = [], waiting = [], delivered = [] } = Object.groupBy(open, ({ state }) => state);
  const behind = waiting.find(({ reason }) => reason === "earlier_event");
  const inFront = waiting.filter(({ reason }) => !LISTED_OTHERWISE.includes(reason));
  const isAlone = behind !== undefined && waiting.length === 1;
  const waits = [...(isAlone ? waiting : inFront), ...delivered].flatMap((events) => {
    const need = ofWaiting(events, sessions, nowMs);
    if (need === undefined) return [];
    const more = events === inFront[0] ? (behind?.count ?? 0) : 0;
    return { sinceMs: events.queuedMs, ...need, pr: prOf(events), events: events.count + more };
  });
  return [...waits, ...ofDead(dead, sessions)];
}

function ofWaiting(events: OpenEvents, sessions: Sessions, nowMs: number): Need | undefined {
  const { reason, detail, channel, queuedMs, firstUpdatedMs } = events;
  const isInTurn = reason === "admitted";
  const explanation = isInTurn
    ? "A session has had a prompt for over an hour, and its turn has not ended."
    : REASONS[reason][1];
  const { name } = prOf(events);
  const retryAtMs = events.notBeforeMs ?? undefined;

  const ofHold = ofAgent(reason, detail ?? explanation);
  if (ofHold) return { ...ofHold, retryAtMs };
  if (reason === "hourly_limit") {
    const cause = `${channel}: The hourly limit on prompts is reached.`;
    const remedy = "They go as the hour passes. To allow more, raise maxWakesPerHour and restart.";
    return { kind: "waiting", key: `${channel} ${reason}`, channel, cause, remedy };
  }

  const follower = BEHIND_A_SESSION.includes(reason) ? sessions.followerOf(events) : undefined;
  const known = follower && sessions.needOf(follower.sessionId);
  if (known) return known;
  // Alerts go one at a time, so after a long pause each has a short wait for the one before it.
  const waitedMs = nowMs - (isInTurn || reason === "session_busy" ? firstUpdatedMs : queuedMs);
  if (follower?.waitsForPerson) {
    if (waitedMs < BEHIND_A_PERSON_MS) return undefined;
    const { sessionId, busyReason = "It waits for a person." } = follower;
    const { cause, remedy } = advice(busyReason, `To see why, run: homeward attach ${sessionId}`);
    const held = `Session ${sessionId} is held back. ${cause}`;
    return { kind: "held", key: sessionId, sessionId, cause: held, remedy };
  }

  const allowedMs = LONGER_WAITS_MS[reason] ?? USUAL_WAIT_MS;
  if (waitedMs < allowedMs) return undefined;
  const look = follower ? `homeward attach ${name}` : "homeward events --state waiting";
  return {
    ...{ kind: "waiting", key: `${channel} ${reason}`, channel },
    retryAtMs: reason === "model_unavailable" ? retryAtMs : undefined,
    cause: withDetail(explanation, detail),
    remedy: `To see more, run: ${look}`,
  };
}

/** A later death makes it a new item, so a dismissal never hides one. */
function ofDead(dead: OpenEvents[], sessions: Sessions): Need[] {
  const [latest] = dead.toSorted((one, other) => other.lastUpdatedMs - one.lastUpdatedMs);
  if (latest === undefined) return [];
  const { subjectId, channel, reason, detail, lastUpdatedMs } = latest;
  const pr = prOf(latest);
  const count = dead.reduce((sum, each) => sum + each.count, 0);
  const what = count === 1 ? "An event" : counted(count, "event");
  return [
    {
      ...{ kind: "dead", key: `${subjectId} ${lastUpdatedMs}`, channel, pr, isStored: true },
      sinceMs: lastUpdatedMs,
      sessionId: sessions.followerOf(latest)?.sessionId,
      cause: `${what} on ${pr.name} ended dead. ${withDetail(REASONS[reason][1], detail)}`,
      remedy: `To try again, run: homeward replay --pr ${pr.name}`,
    },
  ];
}

function withDetail(explanation: string, detail: string | null): string {
  return detail ? `${explanation} (${detail})` : explanation;
}
