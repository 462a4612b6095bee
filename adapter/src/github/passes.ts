import { describeError, HOUR_MS } from "@homeward/base";
import type { Snapshot } from "../bindings/followers.ts";
import type { GitHubChannelParts } from "./channel-parts.ts";
import { followPublic } from "./delivery/deliver-public.ts";
import { dispatch, noteTypedPrompts } from "./delivery/dispatch.ts";
import { followTurns } from "./delivery/follow.ts";
import type { Health } from "./health.ts";
import { forgetOldEvents } from "./inbox/retention.ts";
import type { StoredSubject } from "./inbox/subject-store.ts";
import { lookAt } from "./watch/look.ts";
import { isResting, restAfterPollMs } from "./watch/pace.ts";
import { followersOf, resolveWatches, syncWatches } from "./watch/watch-list.ts";
import type { WebhookTarget } from "./webhooks/target.ts";

const SLOWED_DOWN = "Polls are slowed down, to leave some of GitHub's quota to your agents.";

/** The channel's three kinds of pass. None may run beside another. */
export interface Passes {
  /** Bindings, every pull request, the notifications, and every waiting event. */
  poll(): Promise<void>;
  /** Only the pull requests that webhooks named. */
  look(targets: WebhookTarget[]): Promise<void>;
  /** Between polls: turns that have ended, and the alerts that were waiting for that. */
  catchUp(): Promise<void>;
}

export function createPasses(parts: GitHubChannelParts, health: Health): Passes {
  const { context, config, inbox, followers, api, publicLane } = parts;
  const { clock } = context;
  let rest = { fromMs: 0, forMs: 0 };
  let forgotAtMs = Number.NEGATIVE_INFINITY;

  /** A step returns or throws its trouble, which must not keep the other steps from their work. */
  async function step(name: string, work: () => Promise<unknown>): Promise<void> {
    try {
      const trouble = await work();
      health.report(name, typeof trouble === "string" ? trouble : undefined);
    } catch (error) {
      health.report(name, `Could not ${name}: ${describeError(error)}`);
    }
  }

  async function readBindings(): Promise<Snapshot | undefined> {
    if (!config.deliverToBoundSessions) return undefined;
    const snapshot = await followers.refresh();
    health.report("read the bindings", snapshot.causes[0]);
    if (!snapshot.answered) return snapshot;
    syncWatches(parts, snapshot);
    for (const subject of inbox.subjects.withAutoWakes()) {
      noteTypedPrompts(parts, subject, followersOf(parts, snapshot, subject).followers);
    }
    return snapshot;
  }

  function isFollowed(snapshot: Snapshot | undefined, subject: StoredSubject): boolean {
    return followersOf(parts, snapshot, subject).isWatched;
  }

  async function observe(subjects: StoredSubject[]): Promise<string | undefined> {
    const viewer = await api.viewer();
    if (!viewer.ok) return viewer.message;
    health.noteAccount(viewer.value);
    return lookAt(parts, subjects, viewer.value);
  }

  async function observeAll(snapshot: Snapshot | undefined): Promise<string | undefined> {
    const restedMs = clock.now() - rest.fromMs;
    if (restedMs >= 0 && restedMs < rest.forMs) return SLOWED_DOWN;
    if (snapshot === undefined) return undefined;
    const unresolved = await resolveWatches(parts, inbox.watches.unresolved());
    const due = inbox.subjects
      .ofInterest()
      .filter((subject) => subject.start || !isResting(subject.baseline, clock.now()))
      .filter((subject) => isFollowed(snapshot, subject));
    const trouble = (await observe(due)) ?? unresolved;
    const quota = api.quotas().find(({ resource }) => resource === "graphql");
    const forMs = restAfterPollMs(quota, due.length, clock.now());
    rest = { fromMs: clock.now(), forMs: forMs > config.pollInterval ? forMs : 0 };
    return trouble ?? (rest.forMs > 0 ? SLOWED_DOWN : undefined);
  }

  async function readNotifications(): Promise<string | undefined> {
    const viewer = await api.viewer();
    if (!viewer.ok) return viewer.message;
    health.noteAccount(viewer.value);
    await publicLane?.read(viewer.value);
    return undefined;
  }

  async function follow(): Promise<void> {
    await step("follow turns", () => followTurns(parts));
    if (publicLane === undefined) return;
    await step("answer in public", async () => {
      await publicLane.conversations.advance();
      followPublic(parts, publicLane);
    });
  }

  async function lookAndDispatch(
    snapshot: Snapshot | undefined,
    subjects: StoredSubject[],
  ): Promise<void> {
    // Nothing paces these looks, so near the end of the quota they are left to the polls.
    if (subjects.length === 0 || api.isInReserve("graphql")) return;
    const followed = subjects.filter((subject) => isFollowed(snapshot, subject));
    await step("read GitHub", () => observe(followed));
    const ids = subjects.map(({ id }) => id);
    await step("deliver events", () => dispatch(parts, snapshot, ids));
  }

  return {
    async poll(): Promise<void> {
      let snapshot: Snapshot | undefined;
      await step("store the bindings", async () => {
        snapshot = await readBindings();
      });
      await step("read GitHub", () => observeAll(snapshot));
      if (publicLane) await step("read notifications", readNotifications);
      await step("deliver events", () => dispatch(parts, snapshot));
      await follow();
      if (Math.abs(clock.now() - forgotAtMs) >= HOUR_MS) {
        await step("forget old events", async () => forgetOldEvents(context));
        forgotAtMs = clock.now();
      }
      health.notePoll();
    },

    async look(targets: WebhookTarget[]): Promise<void> {
      const snapshot = followers.latest();
      const named = targets.flatMap((target) => subjectsNamedBy(parts, target));
      const subjects = new Map(named.map((subject) => [subject.id, subject]));
      await lookAndDispatch(snapshot, [...subjects.values()]);
    },

    async catchUp(): Promise<void> {
      await follow();
      const waiting = inbox.events.subjectsWaitingFor("session_busy").map(inbox.subjects.get);
      if (waiting.length === 0) return;
      const snapshot = await followers.refresh();
      // The turn that kept an alert waiting may have made it stale, so GitHub is looked at first.
      const freed = waiting.filter(
        (subject) => followersOf(parts, snapshot, subject).followers[0]?.busy === false,
      );
      if (snapshot.answered) await lookAndDispatch(snapshot, freed);
    },
  };
}

function subjectsNamedBy({ inbox }: GitHubChannelParts, target: WebhookTarget): StoredSubject[] {
  const { nodeId, repository, number, head } = target;
  if (head !== undefined) return inbox.subjects.withHead(head);
  const known = nodeId === undefined ? undefined : inbox.subjects.withNodeId(nodeId);
  if (known !== undefined || number === undefined) return known ? [known] : [];
  return inbox.subjects
    .withNumber(number)
    .filter(({ details }) => details.repository.toLowerCase() === repository?.toLowerCase());
}
