import type { Clock } from "@homeward/base";
import { SECOND_MS } from "@homeward/base";
import type { Channel, ChannelContext, ChannelHealth } from "../channels/channel.ts";
import { createHealth } from "../channels/channel.ts";
import { listenForWebhooks } from "../channels/webhook-port.ts";
import { connectDaemons } from "../delivery/daemons.ts";
import type { Followers } from "../delivery/followers.ts";
import { createFollowers } from "../delivery/followers.ts";
import { createScheduler, createSlots } from "../delivery/scheduler.ts";
import type { PullConfig } from "./config.ts";
import { createDropTold } from "./deliver/already-told.ts";
import { createAskAuthorship } from "./deliver/authorship.ts";
import { createDispatcher, type Dispatcher } from "./deliver/dispatch.ts";
import { createGate } from "./deliver/gate.ts";
import { createPlaces } from "./deliver/places.ts";
import { createReruns } from "./deliver/reruns.ts";
import { createScreen } from "./deliver/screen.ts";
import { createSender } from "./deliver/send.ts";
import type { PublicLane } from "./deliver/to-public.ts";
import { createToPublic } from "./deliver/to-public.ts";
import { createToSession } from "./deliver/to-session.ts";
import type { Forge } from "./forge/forge.ts";
import type { Inbox } from "./inbox/inbox.ts";
import { createInbox } from "./inbox/inbox.ts";
import { delaysBetweenPolls } from "./watch/schedule.ts";
import type { WatchList } from "./watch/watch-list.ts";
import { createWatchList } from "./watch/watch-list.ts";
import { createWatcher } from "./watcher.ts";
import { gatherBursts } from "./webhooks/bursts.ts";
import { createWebhookApp } from "./webhooks/webhooks.ts";

const CATCH_UP = { everyMs: () => SECOND_MS, overlaps: true };
/** While events wait for a place among the live sessions, a free one stands empty until we look. */
const LOOK_FOR_PLACE_MS = 250;
/** With a request's time limit of 20 s, this stays under the 100 at once that GitHub allows. */
const READS_AT_ONCE = 3;
const LOGS_AT_ONCE = 2;
const SLOT_HOLD_MS = SECOND_MS;
const LOOK_TAKES_MS = 5 * SECOND_MS;

/** A channel that watches the pull requests of one forge. */
export interface PullChannel extends Channel {
  /** What the routes read. */
  view: {
    name: string;
    host: string;
    inbox: Inbox;
    followers: Followers;
    watchList: WatchList;
    isDelivering: boolean;
    /** Whether what the forge said then is older than two polls. */
    isOverdue(seenMs: number): boolean;
  };
  receiveWebhook(request: Request): Promise<Response>;
}

export function createPullChannel(
  config: PullConfig,
  context: ChannelContext,
  unbounded: Forge,
  createPublicLane?: (inbox: Inbox) => PublicLane,
): PullChannel {
  const { name, clock, log } = context;
  const { deliverToBoundSessions, pollInterval, webhookSecret } = config;
  const forge = withBoundedCalls(unbounded, clock);
  const inbox = createInbox(context, pollInterval);
  const health = createHealth(context);
  const scheduler = createScheduler(clock, log);
  const daemons = connectDaemons(context, "relayed", (...gone) => dispatcher.noteGone(...gone));
  const followers = createFollowers(daemons, clock);
  const watchList = createWatchList(inbox, forge, clock);

  const gate = createGate(context, config, forge, health.account);
  const screen = createScreen(inbox, gate, forge, createAskAuthorship(daemons, forge, clock));
  const sender = createSender(context, config, inbox, daemons);
  const dropTold = createDropTold(inbox, daemons, forge);
  const reruns = createReruns(inbox, forge, clock, config.rerunFailed);
  const publicLane = createPublicLane?.(inbox);
  const toPublic = publicLane && createToPublic(inbox, { gate, screen, sender }, publicLane);
  const standingInPublic = (): string[] => publicLane?.standing() ?? [];
  const shared = { inbox, followers, watchList, scheduler, sender, toPublic };
  const places = createPlaces({
    latest: followers.latest,
    isWaiting: daemons.isWaiting,
    needsPlace: (subjectId) => inbox.events.waitsFor(subjectId, "session_unavailable"),
    now: () => clock.now(),
  });
  const dispatcher: Dispatcher = createDispatcher({
    ...shared,
    places,
    toSession: createToSession(
      inbox,
      { gate, screen, sender, dropTold, reruns },
      forge,
      clock,
      config,
    ),
    isGathering: reruns.isGathering,
    deliverToBoundSessions,
    viewer: health.account,
    forgeNow: () => forge.timeAt(clock.now()),
  });
  const watcher = createWatcher(context, config, forge, { ...shared, health, dispatcher });

  const look = gatherBursts(scheduler, watcher.look);
  const webhooks = webhookSecret && createWebhookApp({ secret: webhookSecret, log, look, forge });
  let stopListening: (() => Promise<void>) | undefined;
  let nudge: (() => void) | undefined;
  let looksToCome: (() => void)[] = [];

  async function pollAndPlanLooks(): Promise<void> {
    for (const cancel of looksToCome) cancel();
    await scheduler.run("poll", watcher.poll);
    looksToCome = delaysBetweenPolls(pollInterval).map((delayMs) =>
      scheduler.after(delayMs, () => void scheduler.join("running CI", watcher.lookAtRunningCi)),
    );
  }

  return {
    view: {
      name,
      host: forge.host,
      inbox,
      followers,
      watchList,
      isDelivering: deliverToBoundSessions,
      isOverdue: (seenMs) => clock.now() - seenMs > 2 * pollInterval + LOOK_TAKES_MS,
    },
    async start(): Promise<void> {
      const { webhookPort: port, webhookHost: host } = config;
      if (webhooks && port !== undefined) {
        stopListening = await listenForWebhooks(webhooks, { host, port, log });
      }
      publicLane?.chat.start();
      nudge = scheduler.repeat(pollAndPlanLooks, { everyMs: () => pollInterval });
      scheduler.repeat(watcher.follow, CATCH_UP);
      scheduler.repeat(watcher.lookAtFreed, {
        ...CATCH_UP,
        everyMs: () => (places.isAwaited() ? LOOK_FOR_PLACE_MS : CATCH_UP.everyMs()),
      });
    },
    async poll(): Promise<void> {
      await Promise.all(await scheduler.run("poll", watcher.poll));
      await watcher.follow();
    },
    nudge: () => nudge?.(),
    async stop(): Promise<void> {
      await Promise.all([scheduler.stop(), stopListening?.(), publicLane?.chat.stop()]);
    },
    status(): ChannelHealth {
      const { problems, ...facts } = health.status();
      return { ...facts, ...forge.limits?.(), problems: [...problems, ...standingInPublic()] };
    },
    troubles: () => ({
      standing: [...health.standing(), ...standingInPublic()],
      pollEveryMs: pollInterval,
    }),
    receiveWebhook: async (request) =>
      webhooks
        ? webhooks.fetch(request)
        : new Response("This channel has no webhookSecret.", { status: 404 }),
  };
}

/** Only a few lines read from the forge at once. Logs have slots of their own, for they are slow. */
function withBoundedCalls(forge: Forge, clock: Clock): Forge {
  const reads = createSlots(clock, READS_AT_ONCE, SLOT_HOLD_MS);
  const logs = createSlots(clock, LOGS_AT_ONCE, SLOT_HOLD_MS);
  const { canWrite, ejection } = forge;
  return {
    ...forge,
    comments: (...request) => reads(() => forge.comments(...request)),
    reviews: (...request) => reads(() => forge.reviews(...request)),
    checks: (...request) => reads(() => forge.checks(...request)),
    ejection: ejection && ((...request) => reads(() => ejection(...request))),
    resolvedThreads: (...request) => reads(() => forge.resolvedThreads(...request)),
    writers: (...request) => reads(() => forge.writers(...request)),
    canWrite: canWrite && ((...request) => reads(() => canWrite(...request))),
    explainFailure: (...request) => logs(() => forge.explainFailure(...request)),
  };
}
