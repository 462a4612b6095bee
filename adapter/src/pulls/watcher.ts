import { describeError, HOUR_MS, SECOND_MS, sharingRuns, within } from "@homeward/base";
import type { ChannelContext, Health } from "../channels/channel.ts";
import type { Followers, Snapshot } from "../delivery/followers.ts";
import type { Wait } from "../delivery/retry.ts";
import { isDue } from "../delivery/retry.ts";
import type { Scheduler } from "../delivery/scheduler.ts";
import { allEnded } from "../delivery/scheduler.ts";
import type { PullConfig } from "./config.ts";
import type { Dispatcher, Round } from "./deliver/dispatch.ts";
import { noteTypedPrompts } from "./deliver/dispatch.ts";
import type { Sender } from "./deliver/send.ts";
import type { ToPublic } from "./deliver/to-public.ts";
import { type Failure, isOutOfReach } from "./forge/answer.ts";
import type { Forge, WebhookTarget } from "./forge/forge.ts";
import type { Inbox } from "./inbox/inbox.ts";
import { forgetOldEvents } from "./inbox/retention.ts";
import type { StoredSubject, SubjectStore } from "./inbox/subject-store.ts";
import { createLookAt } from "./watch/look.ts";
import { createProbeAll } from "./watch/probe.ts";
import type { Seen } from "./watch/read-details.ts";
import { dueForLook } from "./watch/schedule.ts";
import type { WatchList } from "./watch/watch-list.ts";

/** How long the look-up of new bindings may delay the probe, and a poll the next. */
const LOOK_UP_HOLD_MS = 2 * SECOND_MS;
const POLL_HOLD_MS = 5 * SECOND_MS;
/** For a forge that does not say. GitLab has room for so many with a running pipeline. */
const PULLS_IN_ONE_PROBE = 3;

/** Sets each pull request's line of work going. Only the bindings and the probe are shared. */
export interface Watcher {
  /** Resolves once the forge has answered the probe, or is slow to, with the work that then goes on. */
  poll(): Promise<Promise<void>[]>;
  /** Between polls, looks at those whose CI is running. Resolves once the forge has answered. */
  lookAtRunningCi(): Promise<void>;
  /** Looks at the pull requests that webhooks named. */
  look(targets: WebhookTarget[]): Promise<void>;
  /** Looks at those whose alerts waited for a turn that has ended, and may have made them stale. */
  lookAtFreed(): Promise<void>;
  /** Asks how the turns have ended. */
  follow(): Promise<void>;
}

interface WatcherOptions {
  inbox: Inbox;
  followers: Followers;
  watchList: WatchList;
  scheduler: Scheduler;
  health: Health;
  dispatcher: Dispatcher;
  sender: Pick<Sender, "follow">;
  toPublic: ToPublic | undefined;
}

export function createWatcher(
  context: ChannelContext,
  config: PullConfig,
  forge: Forge,
  options: WatcherOptions,
): Watcher {
  const { clock, log } = context;
  const { inbox, followers, watchList, scheduler, health, dispatcher, sender, toPublic } = options;
  const probeAll = createProbeAll(forge, clock);
  const lookAt = createLookAt(inbox, forge, clock, config.prWatchEvents);
  const lookUpNames = sharingRuns(watchList.resolve);
  const reading = `read ${forge.name}`;
  const slowedDown = `Polls are slowed down, to leave some of ${forge.name}'s quota to your agents.`;
  /** What each line does next. While it is at work, a newer probe takes the place of an older. */
  const due = new Map<number, { round: Round; seen: Seen | undefined }>();
  /** The pull requests that a poll has asked about, each with its trouble to come. */
  const probing = new Map<number, Promise<string | undefined>>();
  /** Those whose line last failed. It runs once more even if nothing is due, or the problem would stay. */
  const failed = new Set<number>();
  let polls = 0;
  let rest: Wait | undefined;
  let forgotAtMs = Number.NEGATIVE_INFINITY;

  /** A step returns or throws its trouble, which must not keep the other steps from their work. */
  async function step(what: string, work: () => unknown, part = what): Promise<void> {
    try {
      const trouble = await work();
      health.report(part, typeof trouble === "string" ? trouble : undefined);
    } catch (error) {
      health.report(part, `Could not ${what}: ${describeError(error)}`);
    }
  }

  function troubleOf({ cause, message }: Failure): string {
    if (cause === "rejected") health.noteStanding(message);
    return message;
  }

  function runLine(id: number, round: Round, seen?: Seen): Promise<void> {
    if (seen || !due.has(id)) due.set(id, { round, seen });
    return scheduler.run(`pull ${id}`, async () => {
      const next = due.get(id);
      due.delete(id);
      if (next === undefined || scheduler.isStopped()) return;
      const [read, deliver] = [`read ${id}`, `deliver ${id}`];
      await step(reading, () => next.seen && lookAt(id, next.seen), read);
      await step("deliver events", () => dispatcher.dispatch(id, next.round), deliver);
      if (health.has(read) || health.has(deliver)) failed.add(id);
      else failed.delete(id);
    });
  }

  /** Each line begins as its answer comes. Gives what kept the forge from answering, for each. */
  function observe(
    subjects: StoredSubject[],
    round: Round,
    lines: Map<number, Promise<void>>,
  ): Promise<string | undefined>[] {
    const viewer = health.account();
    if (viewer === undefined) return [];
    return probeAll(subjects, viewer).map(async (pending, index) => {
      const { id, unreadable, details } = subjects[index] as StoredSubject;
      const answer = await pending;
      if (answer.ok) lines.set(id, runLine(id, round, answer.value));
      else if (!isOutOfReach(answer)) return troubleOf(answer);
      else if (unreadable !== answer.message) {
        inbox.subjects.saveUnreadable(id, answer.message);
        log.warn({ pr: details.url, why: answer.message }, "A bound pull request cannot be read");
      }
      return undefined;
    });
  }

  /** One that an earlier poll still waits for is not asked about again. */
  function observeOnce(
    subjects: StoredSubject[],
    round: Round,
    lines: Map<number, Promise<void>>,
  ): Promise<string | undefined> {
    const free = subjects.filter(({ id }) => !probing.has(id));
    observe(free, round, lines).forEach((trouble, index) => {
      const { id } = free[index] as StoredSubject;
      probing.set(
        id,
        trouble.finally(() => probing.delete(id)),
      );
    });
    return lastTrouble(subjects.flatMap(({ id }) => probing.get(id) ?? []));
  }

  function dueSubjects({ earlier }: Round): StoredSubject[] {
    return dueForLook(watchedAmong(inbox.subjects.ofInterest(), earlier), {
      ...now(),
      kind: "poll",
      pollIntervalMs: config.pollInterval,
      withWaitingEvents: new Set(inbox.events.subjectsWaitingFor()),
    });
  }

  function watchedAmong(all: StoredSubject[], snapshot: Snapshot | undefined): StoredSubject[] {
    return all.filter((subject) => watchList.followersOf(snapshot, subject).isWatched);
  }

  function now(): { nowMs: number; forgeNowMs: number } {
    return { nowMs: clock.now(), forgeNowMs: forge.timeAt(clock.now()) };
  }

  /** These looks are a luxury: any trouble with the forge, or a quota half spent, leaves only the polls. */
  async function lookAtRunningCi(): Promise<void> {
    if (health.has(reading) || forge.restAfterPollMs?.(1)) return;
    const room = forge.pullsInOneProbe?.() ?? PULLS_IN_ONE_PROBE;
    const running = watchedAmong(inbox.subjects.withUnfinishedCi(), followers.latest());
    const subjects = dueForLook(running, { ...now(), kind: "between polls", room });
    if (subjects.length === 0) return;
    const round = dispatcher.beginRound(await followers.refresh());
    const trouble = await observeOnce(subjects, round, new Map());
    if (trouble !== undefined) health.report(reading, trouble);
  }

  function storeBindings(snapshot: Snapshot): void {
    health.report("read the bindings", snapshot.causes[0]);
    if (!snapshot.answered) return;
    watchList.sync(snapshot);
    for (const subject of inbox.subjects.withAutoWakes()) {
      noteTypedPrompts(inbox, subject.id, watchList.followersOf(snapshot, subject).followers);
    }
  }

  async function observeAll(
    round: Round,
    lines: Map<number, Promise<void>>,
  ): Promise<string | undefined> {
    if (!config.deliverToBoundSessions && !toPublic) return undefined;
    if (!isDue(rest, clock.now())) return slowedDown;
    const viewer = await forge.signIn();
    if (!viewer.ok) return troubleOf(viewer);
    health.noteAccount(viewer.value);
    if (round.earlier === undefined) return undefined;
    const lookUp = lookUpNames();
    const isInTime = await within(
      clock,
      LOOK_UP_HOLD_MS,
      lookUp.then(() => true),
    );
    const subjects = dueSubjects(round);

    async function observeLate(): Promise<string | undefined> {
      if (isInTime) return undefined;
      await lookUp;
      return observeOnce(
        dueSubjects(round).filter(({ start }) => start),
        round,
        lines,
      );
    }

    const trouble = await lastTrouble([lookUp, observeOnce(subjects, round, lines), observeLate()]);
    const restMs = forge.restAfterPollMs?.(subjects.length) ?? 0;
    const isSlowed = restMs > config.pollInterval;
    rest = isSlowed ? { triedAtMs: clock.now(), notBeforeMs: clock.now() + restMs } : undefined;
    return trouble ?? (isSlowed ? slowedDown : undefined);
  }

  async function readNotifications(round: Round): Promise<void> {
    if (toPublic === undefined) return;
    await scheduler.join("notifications", () => step("read notifications", toPublic.read));
    await Promise.all(inbox.events.subjectsWaitingFor("new").map((id) => runLine(id, round)));
  }

  async function poll(): Promise<Promise<void>[]> {
    let snapshot: Snapshot | undefined;
    await step("store the bindings", async () => {
      if (!config.deliverToBoundSessions) return;
      const answer = await followers.refresh();
      storeBindings(answer);
      snapshot = answer;
    });
    const round = dispatcher.beginRound(snapshot);
    const begun = scheduler.run(`poll ${++polls}`, () => beginLines(round));
    const lines = await within(clock, POLL_HOLD_MS, begun);
    return lines ?? [step("end a slow poll", async () => Promise.all(await begun))];
  }

  async function beginLines(round: Round): Promise<Promise<void>[]> {
    const lines = new Map<number, Promise<void>>();
    await step(reading, () => observeAll(round, lines));
    for (const id of [...inbox.events.subjectsWaitingFor(), ...failed]) {
      if (!lines.has(id)) lines.set(id, runLine(id, round));
    }
    if (Math.abs(clock.now() - forgotAtMs) >= HOUR_MS) {
      await step("forget old events", () => {
        const hasMore = forgetOldEvents(context);
        if (!hasMore) forgotAtMs = clock.now();
      });
    }
    health.notePoll();
    return [...lines.values(), step("list new events", () => readNotifications(round))];
  }

  async function lookNow(subjectIds: number[], snapshot: Snapshot | undefined): Promise<void> {
    const round = dispatcher.beginRound(snapshot);
    const lines = new Map<number, Promise<void>>();
    const ids = [...new Set(subjectIds)];
    const followed = watchedAmong(ids.map(inbox.subjects.get), snapshot);
    if (followed.length > 0)
      await step(reading, () => lastTrouble(observe(followed, round, lines)));
    await Promise.all(ids.map((id) => lines.get(id) ?? runLine(id, round)));
  }

  return {
    poll,
    lookAtRunningCi: () => step("look at running CI", lookAtRunningCi),
    look: (targets) =>
      step("look at a webhook's pull request", () =>
        lookNow(
          targets.flatMap((target) => subjectsNamedBy(inbox.subjects, target)),
          followers.latest(),
        ),
      ),
    async lookAtFreed(): Promise<void> {
      const freed = await dispatcher.takeFreed();
      if (freed) await lookNow(freed.subjectIds, freed.snapshot);
    },
    async follow(): Promise<void> {
      const turns = inbox.deliveries.running().map((delivery) => {
        const line = `turn ${delivery.id}`;
        return scheduler.join(line, () =>
          step("follow turns", () => sender.follow(delivery), line),
        );
      });
      const replies = toPublic && (() => step("answer in public", toPublic.advance));
      await Promise.all([...turns, replies && scheduler.join("public replies", replies)]);
    },
  };
}

async function lastTrouble(troubles: Promise<string | undefined>[]): Promise<string | undefined> {
  await allEnded(troubles);
  return (await Promise.all(troubles)).findLast(Boolean);
}

function subjectsNamedBy(subjects: SubjectStore, target: WebhookTarget): number[] {
  const { nodeId, repository, number, head } = target;
  if (head !== undefined) return subjects.withHead(head).map(({ id }) => id);
  const known = nodeId === undefined ? undefined : subjects.withNodeId(nodeId);
  if (known !== undefined || number === undefined) return known ? [known.id] : [];
  return subjects
    .withNumber(number)
    .filter(({ details }) => details.repository.toLowerCase() === repository?.toLowerCase())
    .map(({ id }) => id);
}
