import type { Failure } from "@homeward/sdk";
import type { SessionAddress } from "../../delivery/daemons.ts";
import { sessionKey } from "../../delivery/daemons.ts";
import type { Follower } from "../../delivery/follower.ts";
import type { Followers, Snapshot } from "../../delivery/followers.ts";
import type { Scheduler } from "../../delivery/scheduler.ts";
import { isViewer } from "../forge/forge.ts";
import type { InboxEvent } from "../inbox/event.ts";
import { isAlert, isFeedback } from "../inbox/event.ts";
import type { Inbox } from "../inbox/inbox.ts";
import type { StoredSubject } from "../inbox/subject-store.ts";
import { watchKind } from "../kinds/kinds.ts";
import type { SubjectFollowers, WatchList } from "../watch/watch-list.ts";
import type { Places } from "./places.ts";
import { route } from "./route.ts";
import type { Sender } from "./send.ts";
import type { ToPublic } from "./to-public.ts";
import type { Step, Target, ToSession } from "./to-session.ts";
import { mustReroute } from "./to-session.ts";
import { afterTypedPrompts } from "./wake-count.ts";

/** A session has admitted a prompt, or answered gone. Each leads to the next, so only a round keeps old ones. */
interface SessionAnswer {
  key?: string;
  whyGone?: string;
  next?: SessionAnswer;
}

/** What the lines that one poll, webhook or freed session set going have in common. */
export interface Round {
  /** From before the forge was looked at. */
  earlier: Snapshot | undefined;
  /** The last that had come by then. */
  lastAnswer: SessionAnswer;
}

export interface Dispatcher {
  beginRound(earlier: Snapshot | undefined): Round;
  /** Takes each waiting event of one pull request as far as it can go now. It runs in that one's line. */
  dispatch(subjectId: number, round: Round): Promise<void>;
  /** No round that has begun sends it anything more. */
  noteGone(session: SessionAddress, failure: Failure): void;
  /** Those that waited for a session that is now idle, a place or more failures. Each is named once. */
  takeFreed(): Promise<{ subjectIds: number[]; snapshot: Snapshot } | undefined>;
}

interface DispatchOptions {
  inbox: Inbox;
  followers: Followers;
  watchList: WatchList;
  scheduler: Scheduler;
  sender: Sender;
  places: Places;
  toSession: ToSession;
  isGathering(event: InboxEvent): boolean;
  /** Undefined while `publicReplies` is off. */
  toPublic: ToPublic | undefined;
  deliverToBoundSessions: boolean;
  viewer(): string | undefined;
  forgeNow(): number;
}

export function createDispatcher(options: DispatchOptions): Dispatcher {
  const { inbox, followers, watchList, scheduler, sender, places, toPublic } = options;
  const { deliverToBoundSessions } = options;
  const paths = { deliverToBoundSessions, publicReplies: toPublic !== undefined };
  let lastAnswer: SessionAnswer = {};
  /** For each pull request whose alert waits for a busy session, that session. */
  const waitsFor = new Map<number, string>();
  /** For each pull request whose alert waits for more failures, that alert. */
  const gathering = new Map<number, InboxEvent>();

  function noteAnswer(answer: SessionAnswer): void {
    lastAnswer.next = answer;
    lastAnswer = answer;
  }

  /** One that is known to have lost its history is tried only if there is no other. */
  function followersNow(
    subject: StoredSubject,
    round: Round,
  ): SubjectFollowers & { whyLost?: string } {
    const found = watchList.followersOf(followers.latest(), subject);
    const isLost = ({ hold }: Follower): number => Number(hold?.cause === "lost_history");
    const whyGone = (follower: Follower): string | undefined =>
      answersIn(round, sessionKey(follower)).findLast((each) => each.whyGone !== undefined)
        ?.whyGone;
    return {
      ...found,
      followers: found.followers
        .filter((each) => whyGone(each) === undefined)
        .sort((a, b) => isLost(a) - isLost(b)),
      whyLost: found.followers.map(whyGone).find(Boolean),
    };
  }

  /** One prompt at a time goes to a session, so each knows what the last was answered. */
  function inLineOf(key: string, send: () => Promise<Step>): Promise<Step> {
    return scheduler.run(`session ${key}`, send);
  }

  async function dispatch(subjectId: number, round: Round): Promise<void> {
    waitsFor.delete(subjectId);
    gathering.delete(subjectId);
    for (const delivery of inbox.deliveries.pending(subjectId)) {
      const key = sessionKey({ daemon: delivery.daemonUrl, sessionId: delivery.sessionId });
      await inLineOf(key, () => sender.settle(delivery));
    }
    for (;;) {
      // The events are listed before the snapshot is requested, so it is newer than each of them.
      const listed = new Set(inbox.events.waiting(subjectId).map(({ id }) => id));
      if (listed.size === 0 || scheduler.isStopped()) return;
      if (deliverToBoundSessions) await followers.refresh();
      const waiting = inbox.events.waiting(subjectId).filter(({ id }) => listed.has(id));
      if (!mustReroute(await deliver(inbox.subjects.get(subjectId), waiting, round))) return;
    }
  }

  async function deliver(
    subject: StoredSubject,
    waiting: InboxEvent[],
    round: Round,
  ): ReturnType<ToSession> {
    const { followers: candidates, uncertain, whyLost } = followersNow(subject, round);
    const [to] = candidates;
    const events = waiting.filter((event) => !dropIfStale(event, subject, to));
    if (inbox.deliveries.pending(subject.id).length > 0) {
      inbox.conclude(events, { reason: "earlier_event" });
      return "held";
    }
    noteTypedPrompts(inbox, subject.id, candidates);

    const { details } = subject;
    const snapshot = followers.latest();
    const viewer = options.viewer();
    const situation = {
      subject: details,
      hasFollower: to !== undefined,
      hasLostFollower: whyLost !== undefined,
      absenceProven: snapshot?.complete === true && !uncertain,
      isOurs: viewer === undefined || isViewer(details.author, viewer),
      nowMs: options.forgeNow(),
    };
    const byWay = Map.groupBy(events, (event) => route(event, situation, paths));
    for (const [way, routed] of byWay) {
      if (way === "snapshot_incomplete") {
        inbox.setBack(routed, "backpressure", { reason: way, detail: snapshot?.causes[0] });
      } else if (way !== "session" && way !== "public") {
        inbox.conclude(routed, {
          reason: way,
          detail: way === "session_lost" ? whyLost : undefined,
        });
      }
    }

    const [forSession, forPublic] = [byWay.get("session"), byWay.get("public")];
    if (forPublic) await toPublic?.deliver(subject, forPublic.filter(isFeedback));
    if (!to || !forSession) return "held";
    const outcome = await options.toSession(targetOf(subject, to, round), forSession);
    if (inbox.events.waitsFor(subject.id, "session_busy")) waitsFor.set(subject.id, sessionKey(to));
    const gathers =
      inbox.events.waitsFor(subject.id, "ci_running") && forSession.find(options.isGathering);
    if (gathers) gathering.set(subject.id, gathers);
    return outcome;
  }

  function dropIfStale(
    event: InboxEvent,
    { baseline }: StoredSubject,
    to: Follower | undefined,
  ): boolean {
    if (baseline === undefined || !isAlert(event)) return false;
    const reason = watchKind(event.content.kind).staleness(event, baseline, to);
    if (reason) inbox.conclude([event], { reason });
    return reason !== undefined;
  }

  function targetOf(subject: StoredSubject, to: Follower, round: Round): Target {
    const key = sessionKey(to);
    const showsBusy = (snapshot: Snapshot | undefined): boolean =>
      watchList
        .followersOf(snapshot, subject)
        .followers.some((each) => each.busy && sessionKey(each) === key);

    async function sendUnlessMoved(send: () => Promise<Step>): Promise<Step> {
      const [best] = followersNow(subject, round).followers;
      if (best === undefined || sessionKey(best) !== key) return { outcome: "moved" };
      const step = await send();
      places.noteSend(subject.id, to, step);
      // A daemon that does not report `busy` would never tell us that the turn has ended.
      if (step.outcome === "admitted" && to.busy !== undefined) noteAnswer({ key });
      return step;
    }

    return {
      subject,
      to,
      followers: followersNow(subject, round).followers,
      // A turn that ended while we were looking may have pushed after we looked, so it counts as well.
      isBusy: () =>
        answersIn(round, key).some(({ whyGone }) => whyGone === undefined) ||
        [round.earlier, followers.latest()].some(showsBusy),
      whenFree: (send) => inLineOf(key, () => sendUnlessMoved(send)),
    };
  }

  return {
    beginRound: (earlier) => ({ earlier, lastAnswer }),
    dispatch,
    noteGone(session: SessionAddress, { hold, message }: Failure): void {
      noteAnswer({ key: sessionKey(session), whyGone: hold?.message ?? message });
      followers.forget(session);
    },
    async takeFreed(): ReturnType<Dispatcher["takeFreed"]> {
      const gathered = [...gathering].filter(([, event]) => !options.isGathering(event));
      if (waitsFor.size + gathered.length === 0 && !places.isAwaited()) return undefined;
      const waiting = [...waitsFor];
      const snapshot = await followers.refresh();
      if (!snapshot.answered) return undefined;
      const all = [...snapshot.byNumber.values()].flat();
      const busy = new Set(all.filter((each) => each.busy).map(sessionKey));
      const freed = waiting.filter(([id, key]) => !busy.has(key) && waitsFor.delete(id));
      const due = gathered.filter(([id]) => gathering.delete(id));
      const subjectIds = [...freed, ...due].map(([id]) => id);
      return { subjectIds: [...subjectIds, ...places.offer(snapshot)], snapshot };
    },
  };
}

/** What one session has answered since the round began. */
function answersIn({ lastAnswer }: Round, key: string): SessionAnswer[] {
  const answers: SessionAnswer[] = [];
  for (let each = lastAnswer.next; each; each = each.next) if (each.key === key) answers.push(each);
  return answers;
}

/** A prompt that the user typed shows that someone is watching, which resets the count of wakes. */
export function noteTypedPrompts(inbox: Inbox, subjectId: number, followers: Follower[]): void {
  const current = inbox.subjects.get(subjectId);
  const count = afterTypedPrompts(current, followers);
  if (count !== current) inbox.subjects.saveWakeCount(subjectId, count);
}
