import { type Follower, type Session, sessionKey } from "../../bindings/follower.ts";
import type { Snapshot } from "../../bindings/followers.ts";
import { isViewer } from "../api/authors.ts";
import type { GitHubChannelParts } from "../channel-parts.ts";
import { isTransition, type Said, type Transition } from "../event-content.ts";
import type { InboxEvent } from "../inbox/event.ts";
import type { StoredSubject } from "../inbox/subject-store.ts";
import { followersOf } from "../watch/watch-list.ts";
import { deliverAlerts, deliverFeedback } from "./deliver-private.ts";
import { deliverPublic } from "./deliver-public.ts";
import { conclude, setBack } from "./outcomes.ts";
import { route } from "./route.ts";
import { settle } from "./settle.ts";
import { staleness } from "./staleness.ts";
import { afterTypedPrompts } from "./wake-count.ts";

interface Pass {
  /** From before GitHub was looked at. */
  earlier: Snapshot | undefined;
  busy: Set<string>;
  gone: Set<string>;
}

/** Takes each waiting event, of the given subjects or of all, as far as it can go now. */
export async function dispatch(
  parts: GitHubChannelParts,
  earlier: Snapshot | undefined,
  subjectIds?: number[],
): Promise<void> {
  const { inbox, followers, config } = parts;
  const pass: Pass = { earlier, busy: new Set(), gone: new Set() };
  for (const delivery of inbox.deliveries.pending()) {
    if (subjectIds && !subjectIds.includes(delivery.subjectId)) continue;
    await settle(parts, delivery, (session) => noteGone(parts, pass, session));
  }

  let goneBefore: number;
  do {
    goneBefore = pass.gone.size;
    // The events are listed before the snapshot is requested, so it is newer than each of them.
    const waiting = subjectIds?.flatMap((id) => inbox.events.waiting(id)) ?? inbox.events.waiting();
    if (waiting.length === 0) return;
    const snapshot = config.deliverToBoundSessions ? await followers.refresh() : undefined;
    for (const [subjectId, events] of Map.groupBy(waiting, (event) => event.subjectId)) {
      await dispatchSubject(parts, pass, snapshot, inbox.subjects.get(subjectId), events);
    }
  } while (pass.gone.size > goneBefore);
}

async function dispatchSubject(
  parts: GitHubChannelParts,
  pass: Pass,
  snapshot: Snapshot | undefined,
  subject: StoredSubject,
  waiting: InboxEvent[],
): Promise<void> {
  const { inbox, config, context, publicLane } = parts;
  const { followers, uncertain } = followersOf(parts, snapshot, subject);
  const candidates = followers.filter((follower) => !pass.gone.has(sessionKey(follower)));
  const events = dropStale(parts, subject, candidates[0], waiting);
  if (inbox.deliveries.pending().some(({ subjectId }) => subjectId === subject.id)) {
    return conclude(parts, events, { reason: "earlier_event" });
  }
  noteTypedPrompts(parts, subject, followers);

  const whereabouts = {
    subject: subject.details,
    candidates,
    absenceProven: snapshot?.complete === true && !uncertain,
    isOurs: candidates.length === 0 && (await isOurs(parts, subject)),
    nowMs: context.clock.now(),
  };
  const forSession: InboxEvent[] = [];
  const forPublic: InboxEvent[] = [];
  for (const event of events) {
    const way = route(event, whereabouts, config);
    if (way.to === "session") forSession.push(event);
    else if (way.to === "public") forPublic.push(event);
    else if (way.reason !== "snapshot_incomplete") conclude(parts, [event], way);
    else
      setBack(parts, [event], "backpressure", { reason: way.reason, detail: snapshot?.causes[0] });
  }

  const [to] = candidates;
  if (to && forSession.length > 0) await deliverPrivate(parts, pass, subject, to, forSession);
  if (publicLane && forPublic.length > 0) {
    await deliverPublic(parts, publicLane, subject, forPublic.filter(isFeedback));
  }
}

async function deliverPrivate(
  parts: GitHubChannelParts,
  pass: Pass,
  subject: StoredSubject,
  to: Follower,
  events: InboxEvent[],
): Promise<void> {
  // A turn that ended while we were looking may have pushed after we looked, so it counts as well.
  const before = followersOf(parts, pass.earlier, subject).followers;
  const wasBusy = before.some((each) => each.busy && sessionKey(each) === sessionKey(to));
  if (to.busy || wasBusy) pass.busy.add(sessionKey(to));

  const errand = { subject, to, busy: pass.busy };
  const feedback = events.filter(isFeedback);
  let ending = await deliverAlerts(parts, errand, events.filter(isAlert));
  if (ending === "unclear") conclude(parts, feedback, { reason: "earlier_event" });
  if (ending === "done") ending = await deliverFeedback(parts, errand, feedback);
  if (ending === "gone") noteGone(parts, pass, to);
}

function noteGone({ followers }: GitHubChannelParts, pass: Pass, session: Session): void {
  pass.gone.add(sessionKey(session));
  followers.forget(session);
}

function dropStale(
  parts: GitHubChannelParts,
  { baseline }: StoredSubject,
  session: Follower | undefined,
  events: InboxEvent[],
): InboxEvent[] {
  return events.filter((event) => {
    const reason = baseline && isAlert(event) ? staleness(event, baseline, session) : undefined;
    if (reason) conclude(parts, [event], { reason });
    return reason === undefined;
  });
}

/** A prompt that the user typed shows that someone is watching, which resets the count of wakes. */
export function noteTypedPrompts(
  { inbox }: GitHubChannelParts,
  subject: StoredSubject,
  followers: Follower[],
): void {
  const current = inbox.subjects.get(subject.id);
  const count = afterTypedPrompts(current, followers);
  if (count !== current) inbox.subjects.saveWakeCount(subject.id, count);
}

async function isOurs({ api }: GitHubChannelParts, { details }: StoredSubject): Promise<boolean> {
  const viewer = await api.viewer();
  return !viewer.ok || isViewer(details.author, viewer.value);
}

function isAlert(event: InboxEvent): event is InboxEvent<Transition> {
  return isTransition(event.content);
}

function isFeedback(event: InboxEvent): event is InboxEvent<Said> {
  return !isAlert(event);
}
