import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from "@homeward/base";
import { z } from "zod";
import type { ChannelHost } from "../../chat/platform.ts";
import type { Link } from "../../chat/wire/link.ts";
import type { Account } from "./account.ts";
import { DOCUMENTS, type DwsConfig, TODOS } from "./config.ts";
import { type Heard, readEvent, readHistoryEntry, type Source, toMessage } from "./read-message.ts";
import { writeTime } from "./time.ts";

/** The history shows a message some time after it was sent. */
const OVERLAP_MS = 2 * MINUTE_MS;
const LONGEST_CATCH_UP_MS = DAY_MS;
const MAX_PAGES = 100;

const pageSchema = z.object({
  conversationMessagesList: z
    .array(
      z.object({ singleChat: z.boolean().catch(false), messages: z.array(z.unknown()).catch([]) }),
    )
    .nullish(),
  hasMore: z.boolean().optional(),
  nextCursor: z.coerce.string().optional(),
});

/** The stream is quick and misses messages. The history is slow and has them all. */
interface Intake {
  listen(account: Account, link: Link): Promise<void>;
  catchUp(account: Account, signal: AbortSignal): Promise<void>;
}

export function createIntake(config: DwsConfig, host: ChannelHost): Intake {
  const hearsDirect = config.dmPolicy !== "disabled";
  const hearsGroups = config.groupPolicy !== "disabled";
  const unprompted = Object.entries(hearsGroups ? config.groups : {})
    .filter(([id, group]) => group.requireMention === false && id !== DOCUMENTS && id !== TODOS)
    .map(([id]) => id);
  const hearsAllOf = (id: string): boolean => unprompted.includes(id) || unprompted.includes("*");

  /** What was turned away is remembered too, or the overlap would offer it again and again. */
  function take(account: Account, heard: Heard | undefined): void {
    if (heard === undefined || heard.senderId === account.openId) return;
    const key = `seen:${heard.source}:${heard.conversationId}:${heard.messageId}`;
    if (host.storage.get(key) !== undefined) return;
    const message = toMessage(heard, account.name);
    if (message) host.receive(message);
    host.storage.set(key, "", HOUR_MS);
  }

  async function listen(account: Account, link: Link): Promise<void> {
    const consume = (source: Source, key: string, ...args: string[]): Promise<void> =>
      account.cli.consume([`user_im_message_receive_${key}`, ...args], link, (line) =>
        take(account, readEvent(line, source)),
      );
    await Promise.all([
      hearsDirect && consume("direct", "o2o_all"),
      hearsGroups && consume("mention", "at"),
      ...(unprompted.includes("*")
        ? [consume("group", "group_all")]
        : unprompted.map((id) => consume("group", "group", "--group", id))),
    ]);
  }

  async function read(
    account: Account,
    list: "list-all" | "list-mentions",
    signal: AbortSignal,
  ): Promise<void> {
    const [key, nowMs] = [`${list}:${account.profile}`, host.now()];
    const stored = host.storage.get(key);
    // What was said before the first start is not for us.
    if (stored === undefined) return host.storage.set(key, String(nowMs));
    const fromMs = Math.min(Math.max(Number(stored), nowMs - LONGEST_CATCH_UP_MS), nowMs);
    const span = ["--start", writeTime(fromMs), "--end", writeTime(nowMs + SECOND_MS)];
    const found: Heard[] = [];
    let cursor: string | undefined = "0";
    for (let pages = 0; cursor !== undefined && pages < MAX_PAGES; pages++) {
      const args: string[] = [
        "chat",
        "message",
        list,
        ...span,
        "--limit",
        "50",
        "--cursor",
        cursor,
      ];
      const page = await account.cli.run(args, pageSchema, signal);
      for (const { singleChat, messages } of page.conversationMessagesList ?? []) {
        const source = singleChat ? "direct" : list === "list-all" ? "group" : "mention";
        found.push(...messages.flatMap((entry) => readHistoryEntry(entry, source) ?? []));
      }
      cursor = page.hasMore && page.nextCursor !== cursor ? page.nextCursor : undefined;
    }
    if (cursor !== undefined) host.log.warn({ list }, "Left the rest of a long DWS history unread");
    for (const heard of found.sort((a, b) => a.sentAtMs - b.sentAtMs)) {
      if (heard.source !== "group" || hearsAllOf(heard.conversationId)) take(account, heard);
    }
    host.storage.set(key, String(Math.max(fromMs, nowMs - OVERLAP_MS)));
  }

  return {
    listen,
    async catchUp(account: Account, signal: AbortSignal): Promise<void> {
      if (hearsGroups) await read(account, "list-mentions", signal);
      if (hearsDirect || unprompted.length > 0) await read(account, "list-all", signal);
    },
  };
}
