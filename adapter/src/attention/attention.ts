import { isDeepStrictEqual } from "node:util";
import { isStorageError, MINUTE_MS, SECOND_MS, storageNeed } from "@homeward/base";
import type { Schemas } from "@homeward/sdk";
import type { ChannelContext } from "../channels/channel.ts";
import { type News, postNotice } from "../channels/notices.ts";
import type { Daemons } from "../delivery/daemons.ts";
import { createScheduler } from "../delivery/scheduler.ts";
import type { PullChannel } from "../pulls/channel.ts";
import { createItemStore, type Remembered } from "./item-store.ts";
import { type Item, type Listed, type Need, toList } from "./need.ts";
import { createNotifier, type NotifyOptions } from "./notifier.ts";
import {
  ofHealth,
  ofSenders,
  ofSetUp,
  type RunningChannel,
  type SetUpFault,
} from "./of-channels.ts";
import { ofDaemons } from "./of-daemons.ts";
import { ofPulls } from "./of-pulls.ts";

const LOOK_EVERY_MS = 10 * SECOND_MS;
/** A request that its user answers at once, or a daemon's restart, is not worth a notification. */
const TELL_AFTER_MS = 15 * SECOND_MS;
/** What comes back within this time is the same trouble: it is not told again, and stays dismissed. */
const REMEMBER_MS = 10 * MINUTE_MS;
/** A look that is this late shows that the machine slept. */
const SLEPT_MS = MINUTE_MS;

export interface AttentionOptions {
  setUpFaults?: readonly SetUpFault[] | undefined;
  notify?: NotifyOptions | undefined;
}

export interface Sources extends Pick<ChannelContext, "database" | "clock" | "log"> {
  daemons: Daemons;
  channels: RunningChannel[];
  /** Those of the channels that watch pull requests. */
  forges: PullChannel[];
}

/** The one list of what needs the user. */
export interface Attention {
  /** Works it out afresh, and writes nothing. */
  list(): Promise<Schemas["Attention"]>;
  dismiss(ids: readonly string[]): Promise<void>;
  /** Tells the user of what is new on it. True if there was anything. */
  tell(): Promise<boolean>;
  start(): void;
  stop(): Promise<void>;
}

export function createAttention(sources: Sources, options: AttentionOptions): Attention {
  const { database, clock, log, daemons, channels, forges } = sources;
  const { setUpFaults = [], notify = {} } = options;
  const store = createItemStore(database);
  const notifier = createNotifier(sources, store, channels, notify);
  const scheduler = createScheduler(clock, log);
  const views = forges.map(({ view }) => view);
  const isHeard = notifier.isOn || channels.some(({ channel }) => channel.tell);
  let awakeSinceMs = clock.now();
  let tickAtMs = Infinity;
  let storageFailedAtMs = -Infinity;

  function noteSleep(): void {
    if (clock.now() - tickAtMs > SLEPT_MS) awakeSinceMs = clock.now();
  }

  /** No look at the database may keep its own fault off the list. */
  function unlessFaulty<Value>(read: () => Value): Value | undefined {
    try {
      return read();
    } catch (error) {
      if (!isStorageError(error)) throw error;
      return undefined;
    }
  }

  function ofStorage(): Need[] {
    const fault = database.fault();
    return fault ? [storageNeed("adapter.db", fault)] : [];
  }

  async function gather(): Promise<Listed[]> {
    const known = await ofDaemons(daemons, forges, clock);
    noteSleep();
    const repeated = views.flatMap(({ followers }) => followers.latest()?.causes ?? []);
    const withToken = channels.filter(({ context }) =>
      setUpFaults.every(({ channel }) => channel !== context.name),
    );
    return toList([
      ...setUpFaults.map(ofSetUp),
      ...known,
      ...withToken.flatMap((channel) => ofHealth(channel, awakeSinceMs, repeated)),
      ...(unlessFaulty(() => ofPulls(database, views, known, clock.now())) ?? []),
      ...(unlessFaulty(() => channels.flatMap(ofSenders)) ?? []),
      ...notifier.needs(),
      ...ofStorage(),
    ]);
  }

  function rowOf({ item, isStored }: Listed, before: Remembered | undefined): Remembered {
    const fresh = { id: item.id, seenMs: clock.now(), isTold: 0, isDismissed: 0 };
    return { ...fresh, ...before, goneMs: null, isStored: Number(isStored) };
  }

  /** Notes what has come and gone, and posts a notice of each new item. True if it posted one. */
  function remember(listed: Listed[]): boolean {
    const nowMs = clock.now();
    const missed = store.all();
    const writes: (() => void)[] = [];
    let hasNews = false;
    for (const each of listed) {
      const before = missed.get(each.item.id);
      missed.delete(each.item.id);
      const row = rowOf(each, before);
      const hasLasted = each.isStored || Math.abs(nowMs - row.seenMs) >= TELL_AFTER_MS;
      if (hasLasted && !row.isTold && !row.isDismissed) {
        row.isTold = 1;
        hasNews = true;
        writes.push(() => postNotice(database, newsOf(each.item), nowMs));
      }
      if (!isDeepStrictEqual(row, { ...before })) writes.push(() => store.save(row));
    }
    for (const row of missed.values()) {
      const isKept = !row.isStored && (row.isTold || row.isDismissed);
      if (!isKept || nowMs - (row.goneMs ?? nowMs) > REMEMBER_MS)
        writes.push(() => store.forget(row.id));
      else if (row.goneMs === null) writes.push(() => store.save({ ...row, goneMs: nowMs }));
    }
    if (writes.length > 0) database.transaction(() => writes.map((write) => write()));
    return hasNews;
  }

  async function tell(): Promise<boolean> {
    try {
      if (!isHeard && store.all().size === 0) return false;
      const hasNews = remember(await gather());
      await notifier.passOn();
      return hasNews;
    } catch (error) {
      if (!isStorageError(error)) throw error;
      const [fault] = clock.now() - storageFailedAtMs > REMEMBER_MS ? toList(ofStorage()) : [];
      storageFailedAtMs = clock.now();
      if (fault) await notifier.sendUnstored(newsOf(fault.item));
      return false;
    }
  }

  return {
    async list(): Promise<Schemas["Attention"]> {
      const remembered = unlessFaulty(store.all);
      const { items = [], dismissed = [] } = Object.groupBy(
        (await gather()).map(({ item }) => item),
        ({ id }) => (remembered?.get(id)?.isDismissed ? "dismissed" : "items"),
      );
      return { items, dismissed };
    },
    async dismiss(ids: readonly string[]): Promise<void> {
      const wanted = new Set(ids);
      const listed = (await gather()).filter(({ item }) => wanted.has(item.id));
      const remembered = store.all();
      database.transaction(() => {
        for (const each of listed) {
          store.save({ ...rowOf(each, remembered.get(each.item.id)), isDismissed: 1 });
        }
      });
    },
    tell: () => scheduler.run("tell", tell),
    start(): void {
      function tick(): Promise<void> {
        noteSleep();
        tickAtMs = clock.now();
        return scheduler.join("tell", async () => void (await tell()));
      }
      scheduler.repeat(tick, { everyMs: () => LOOK_EVERY_MS, overlaps: true });
    },
    stop: scheduler.stop,
  };
}

function newsOf(item: Item): News {
  return { ...item, text: `${item.cause} ${item.remedy}` };
}
