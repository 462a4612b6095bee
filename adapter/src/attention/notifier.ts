import { counted, describeError, SECOND_MS } from "@homeward/base";
import type { ChannelContext } from "../channels/channel.ts";
import { FIX, type News, noticesAfter } from "../channels/notices.ts";
import type { ItemStore } from "./item-store.ts";
import type { Need } from "./need.ts";
import type { RunningChannel } from "./of-channels.ts";

/** What comes sooner than this after a notification goes with the next one. */
const GAP_MS = 30 * SECOND_MS;
const MAX_ATTEMPTS = 3;
const MAX_CHAT_LINES = 10;

/** Shows the user a burst of news. It rejects with the cause if it could not. */
export type Outlet = (news: News[]) => Promise<void>;

export interface NotifyOptions {
  /** By their keys under `notify`. */
  outlets?: Record<string, Outlet> | undefined;
  /** A chat channel, whose `allowedUsers` are told. */
  channel?: string | undefined;
  /** Finished fixes are told too. */
  fixes?: boolean | undefined;
}

/** Passes the stored notices on. Each outlet has its own place in them, so none waits for another. */
export interface Notifier {
  isOn: boolean;
  passOn(): Promise<void>;
  /** For news that cannot be stored. */
  sendUnstored(news: News): Promise<void>;
  /** The outlets whose last notification failed. */
  needs(): Need[];
}

/** A heading and a line for each of the first few, for a place where a person reads them. */
export function summarizeNews(news: News[], maxLines: number): { title: string; body: string } {
  const { fixes = [], items = [] } = Object.groupBy(news, ({ kind }) =>
    kind === FIX ? "fixes" : "items",
  );
  const parts = [
    items.length > 0 &&
      `${counted(items.length, "thing")} ${items.length === 1 ? "needs" : "need"} you`,
    fixes.length > 0 && `${fixes.length === 1 ? "1 fix is" : `${fixes.length} fixes are`} done`,
  ];
  const lines = [...items, ...fixes].slice(0, maxLines).map(({ text }) => text);
  const rest = `And ${news.length - maxLines} more. See: homeward ${items.length > maxLines ? "status" : "events"}`;
  return {
    title: `Homeward: ${parts.filter(Boolean).join(", and ")}`,
    body: [...lines, ...(news.length > maxLines ? [rest] : [])].join("\n"),
  };
}

export function createNotifier(
  { database, clock, log }: Pick<ChannelContext, "database" | "clock" | "log">,
  store: ItemStore,
  channels: RunningChannel[],
  options: NotifyOptions,
): Notifier {
  const startedAtMs = clock.now();
  const chat = channels.find(({ context }) => context.name === options.channel)?.channel;
  const outlets: Record<string, (news: News[], lastId: number) => Promise<void>> = {
    ...options.outlets,
    ...(options.channel !== undefined && { channel: tellChat }),
  };
  const tries = new Map<string, { atMs: number; failures: number; fault?: string }>();

  /** The messages and the cursor are one commit, so the outbox posts them once whatever crashes. */
  async function tellChat(news: News[], lastId: number): Promise<void> {
    if (!chat?.tell) throw new Error(`${options.channel} is no private chat channel that is on.`);
    const { title, body } = summarizeNews(news, MAX_CHAT_LINES);
    database.transaction(() => {
      chat.tell?.(`notify:${lastId}`, `${title}\n${body}`);
      store.moveCursor("channel", lastId);
    });
  }

  function unsent(name: string): { news: News[]; lastId: number } {
    const cursor = store.cursorOf(name);
    const notices = noticesAfter(database, cursor ?? 0);
    const items = store.all();
    const wanted = notices.flatMap(({ news, atMs }) => {
      if (news === undefined) return [];
      // A new outlet is told what is on the list, but not last week's fixes.
      const isNewFix = options.fixes && (cursor !== undefined || atMs >= startedAtMs);
      return (news.kind === FIX ? isNewFix : items.get(news.id)?.isDismissed === 0) ? news : [];
    });
    const news = [...new Map(wanted.map((each) => [each.id, each])).values()];
    return { news, lastId: notices.at(-1)?.id ?? 0 };
  }

  async function passTo(name: string, send: (typeof outlets)[string]): Promise<void> {
    const last = tries.get(name);
    if (last && Math.abs(clock.now() - last.atMs) < GAP_MS) return;
    const { news, lastId } = unsent(name);
    if (lastId === 0) return;
    if (news.length > 0) {
      try {
        await send(news, lastId);
        tries.set(name, { atMs: clock.now(), failures: 0 });
      } catch (error) {
        const [fault, failures] = [describeError(error), (last?.failures ?? 0) + 1];
        log.warn({ outlet: name, fault }, "A notification failed");
        tries.set(name, { atMs: clock.now(), failures: failures % MAX_ATTEMPTS, fault });
        if (failures < MAX_ATTEMPTS) return;
      }
    }
    store.moveCursor(name, lastId);
  }

  return {
    isOn: Object.keys(outlets).length > 0,
    async passOn(): Promise<void> {
      await Promise.all(Object.entries(outlets).map(([name, send]) => passTo(name, send)));
    },
    async sendUnstored(news: News): Promise<void> {
      await Promise.allSettled(Object.values(options.outlets ?? {}).map((send) => send([news])));
    },
    needs: () =>
      [...tries].flatMap(([name, { fault }]) => {
        const cause = `You were not told through notify.${name}: ${fault}`;
        const remedy = `Mend that, or take notify.${name} out of the config file and restart.`;
        return fault === undefined ? [] : { kind: "notify", key: name, cause, remedy };
      }),
  };
}
