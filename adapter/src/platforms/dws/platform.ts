import { DAY_MS, describeError, HOUR_MS, SECOND_MS } from "@homeward/base";
import { z } from "zod";
import type { Dialect } from "../../chat/outbox/dialect.ts";
import { escapeSparingly } from "../../chat/outbox/escape-sparingly.ts";
import type { Attachment } from "../../chat/outbox/media.ts";
import type { OutgoingPart, SendResult } from "../../chat/outbox/part.ts";
import type { ChannelHost, Platform } from "../../chat/platform.ts";
import type { TurnSignal } from "../../chat/turns/message.ts";
import { linkImages } from "../../chat/wire/markdown.ts";
import { type Account, findAccount } from "./account.ts";
import { chatOf, type DwsAddress, readAddress, writeAddress } from "./address.ts";
import { DwsFailure } from "./cli.ts";
import type { DwsConfig } from "./config.ts";
import { createIntake } from "./intake.ts";
import { scanTodos } from "./todos.ts";

const HISTORY_EVERY_MS = 5 * SECOND_MS;
const TODOS_EVERY_MS = 30 * SECOND_MS;
/** DingTalk knows a `--uuid` for a day, by its own clock. */
const DEDUPES_FOR_MS = 23 * HOUR_MS;

const anyAnswer = z.json();
const documentSchema = z.object({ markdown: z.string() });

const dialect: Dialect = {
  limit: { size: 12_000, unit: "characters" },
  escape: (text) => asArgument(escapeSparingly(text)),
  fromMarkdown: (markdown) => asArgument(linkImages(markdown)),
  labelOnOwnLine: true,
  sentinel: "[NO_REPLY]",
};

/** dws would read `@path` as a file to send, and `-` as its input. No argument can hold a NUL. */
function asArgument(markup: string): string {
  return markup.replace(/^(\s*)(@|-(?!\s+\S))/, "$1\\$2").replaceAll("\0", "\uFFFD");
}

export function createDws(config: DwsConfig, host: ChannelHost): Platform {
  const intake = createIntake(config, host);
  let account: Account | undefined;
  let finding: Promise<Account> | undefined;
  let todosScannedAtMs = Number.NEGATIVE_INFINITY;

  async function whoAmI(): Promise<Account> {
    if (account) return account;
    finding ??= findAccount(config).finally(() => (finding = undefined));
    account = await finding;
    return account;
  }

  async function collect({ signal }: { signal: AbortSignal }): Promise<void> {
    await intake.catchUp(await whoAmI(), signal);
    if (!config.watchTodos || Math.abs(host.now() - todosScannedAtMs) < TODOS_EVERY_MS) return;
    await scanTodos(await whoAmI(), host, signal);
    todosScannedAtMs = host.now();
  }

  /** A comment has no key, so we note each try, and make no other unless that one did nothing. */
  async function send(part: OutgoingPart): Promise<SendResult> {
    const address = readAddress(part.address);
    const isComment = address.kind === "document" || address.kind === "todo";
    const tried = `tried:${part.id}`;
    if (host.storage.get(tried) !== undefined) {
      return {
        outcome: "refused",
        reason: "The comment may have been posted, so is not sent again.",
      };
    }
    try {
      const { cli } = await whoAmI();
      if (isComment) host.storage.set(tried, "", 2 * DAY_MS);
      await cli.run(sendingArguments(address, part), anyAnswer);
      return { outcome: "sent" };
    } catch (error) {
      const reason = describeError(error);
      if (account === undefined || !(error instanceof DwsFailure)) {
        return { outcome: "deferred", reason };
      }
      const { kind, isHopeless, retryAfterMs } = error.details;
      if (kind === "failed" && isComment) return { outcome: "unclear", reason };
      host.storage.delete(tried);
      if (kind === "refused" || (kind === "failed" && isHopeless)) {
        return { outcome: "refused", reason };
      }
      if (kind === "failed" && retryAfterMs === undefined) return { outcome: "unclear", reason };
      return { outcome: "deferred", reason, retryAfterMs };
    }
  }

  async function react({ address, state }: TurnSignal): Promise<void> {
    const { origin } = readAddress(address);
    if (origin === undefined) return;
    const { cli } = await whoAmI();
    const on = ["--conversation-id", origin.conversationId, "--msg-id", origin.messageId];
    const change = async (verb: string, emoji: string | undefined): Promise<unknown> =>
      emoji && cli.run(["chat", "message", `${verb}-emoji`, ...on, "--emoji", emoji], anyAnswer);
    await change(state === "started" ? "add" : "remove", config.startReaction);
    if (state !== "started") await change("add", config.endReaction);
  }

  /** A document or a to-do is read as an attachment is: only for a sender who has been let in. */
  async function fetch({ ref }: Attachment): Promise<Uint8Array> {
    const { cli } = await whoAmI();
    const [kind, id = ""] = ref.split(":");
    if (kind === "document") {
      return Buffer.from((await cli.run(["doc", "read", "--node", id], documentSchema)).markdown);
    }
    const details = await cli.run(["todo", "task", "get", "--task-id", id], anyAnswer);
    return Buffer.from(JSON.stringify(details, null, 2));
  }

  return {
    isPublic: false,
    hasCaseSensitiveIds: true,
    dialect,
    chatOf,
    connect: async (link) => intake.listen(await whoAmI(), link),
    polling: { intervalMs: HISTORY_EVERY_MS, collect },
    send,
    dedupesForMs: DEDUPES_FOR_MS,
    media: { fetch },
    onTurn: react,
    // A number is the id of a to-do's creator, which no message can be sent to.
    addressOf: (id) => (/^\d+$/.test(id) ? undefined : writeAddress({ kind: "direct", id })),
    account: () => account && (account.name ?? account.profile),
    async check(): Promise<string> {
      const { name, profile } = await findAccount(config);
      return `dws is logged in as ${name ?? "a user"} of ${profile}.`;
    },
  };
}

/** `chat message reply` would quote the question, but it shows Markdown as it is written. */
function sendingArguments(address: DwsAddress, { id: key, text }: OutgoingPart): string[] {
  switch (address.kind) {
    case "group":
    case "direct": {
      const to = address.kind === "group" ? "--group" : "--open-dingtalk-id";
      return ["chat", "message", "send", to, address.id, "--text", text, "--uuid", key];
    }
    case "document": {
      const on = ["--node", address.id, "--comment-key", address.commentKey];
      return ["doc", "comment", "reply", ...on, "--content", text];
    }
    case "todo":
      return ["todo", "comment", "add", "--task-id", address.id, "--content", text];
  }
}
