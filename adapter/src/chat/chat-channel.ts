import { describeError, isoTime, MINUTE_MS } from "@homeward/base";
import type { Channel, ChannelContext, ChannelHealth } from "../channels/channel.ts";
import { createApprovals, exactSenderKey, judgeSender, senderKey } from "../channels/senders.ts";
import { renderPrompt } from "../channels/untrusted-text.ts";
import { createChat } from "./chat.ts";
import { createCollector } from "./collector.ts";
import type { ChatConfig } from "./config.ts";
import { basicHost } from "./host.ts";
import type { Press, PressResult } from "./outbox/card.ts";
import type { OutgoingPart, SendResult } from "./outbox/part.ts";
import type { ChannelHost, Credentials, Platform } from "./platform.ts";
import { moveChat } from "./state/move-store.ts";
import { createTrust } from "./state/settings.ts";
import { createStorage } from "./state/storage.ts";
import type { Message } from "./turns/message.ts";
import { createConnection } from "./wire/connection.ts";

/** Platforms drop their sockets as a matter of course, and a redial takes seconds. */
const DROP_GRACE_MS = MINUTE_MS;
const MAX_QUOTED_LENGTH = 20_000;

/** Makes a whole channel of a platform: the gates, the chat, the timers and the status. */
export function createChatChannel(
  config: ChatConfig,
  context: ChannelContext,
  createPlatform: (host: ChannelHost) => Platform,
  readCredentials?: (channel: string) => Credentials | undefined,
): Channel {
  const { clock, log, name, database } = context;
  const { senderPolicy, allowedUsers } = config;
  const faults: { send?: string; advance?: string; refused?: string; unheard?: string } = {};

  const platform = createPlatform({
    ...{ ...basicHost(context), receive, press },
    moveChat: (move) => moveChat(database, name, move),
    storage: createStorage(context),
    credentials: () => readCredentials?.(name),
  });
  const keyOf = platform.hasCaseSensitiveIds ? exactSenderKey : senderKey;
  const settings = {
    ...{ ...config, channel: name, isPublic: platform.isPublic, senderKey: keyOf },
    commandPrefix: platform.commandPrefix?.bind(platform),
  };
  const trust = createTrust(context, settings);
  const approvals = createApprovals(context, keyOf);
  const collector = createCollector(context, platform);
  // In 0.1.0 `connect` meant nothing to us, and is a likely name for what a channel's `start` calls.
  const connect = platform.start ? undefined : platform.connect?.bind(platform);
  const connection = connect && createConnection(context, connect);
  const { dialect, dedupesForMs, cards, media } = platform;
  const chat = createChat({
    ...{ context, settings, dialect, dedupesForMs, cards, media, send },
    findSent: platform.findSent?.bind(platform),
    chatOf: platform.chatOf?.bind(platform),
    preview: platform.preview?.bind(platform),
    onTurn: platform.onTurn?.bind(platform),
  });

  function receive(message: Message): boolean {
    const sender = message.sender.id;
    if (!isHeardThere(config, message)) return ignorePlace(message);
    if (approvals.isDenied(sender)) return false;
    const verdict = judgeSender(senderPolicy, { listed: trust.isListed(sender) });
    if (verdict === "allowed") chat.accept(withQuote(message));
    // Someone who only talks in a group has asked for nothing.
    if (message.mentioned === false) return verdict === "allowed";
    if (verdict === "unapproved") database.transaction(() => askToPair(message));
    if (verdict === "refused" && faults.refused !== sender) {
      faults.refused = sender;
      log.info({ channel: name, sender }, "Ignored a sender who is not in allowedUsers");
    }
    return verdict === "allowed";
  }

  /** The log is where a person finds a group's id. */
  function ignorePlace({ thread, groupId = thread, mentioned }: Message): false {
    if (mentioned === false || faults.unheard === groupId) return false;
    faults.unheard = groupId;
    log.info({ channel: name, chat: groupId }, "Ignored a chat that groupPolicy or dmPolicy shuts");
    return false;
  }

  function press(pressed: Press): PressResult {
    const result = approvals.isDenied(pressed.senderId) ? undefined : chat.press?.(pressed);
    return result ?? { accepted: false, text: "This button is for someone else." };
  }

  function askToPair(message: Message): void {
    if (!approvals.request(message.sender.id) || !message.direct) return;
    const command = `homeward allow ${message.sender.id}`;
    chat.notify?.({
      key: `declined:${message.id}`,
      address: message.address,
      text: `You are not allowed yet. Ask the operator to run "${command}", then write again.`,
    });
  }

  async function send(part: OutgoingPart): Promise<SendResult> {
    const result = await platform.send(part);
    const isFine = result.outcome === "sent" || result.outcome === "held";
    faults.send = isFine ? undefined : `The last send failed: ${result.reason}`;
    return result;
  }

  /** The socket's problem, if it has been down for that long. */
  function dropped(forMs: number): string | undefined {
    const now = connection?.state();
    if (now?.state !== "dropped" || Math.abs(clock.now() - now.sinceMs) < forMs) return undefined;
    return `Its connection is down, and Homeward keeps dialling: ${now.reason}`;
  }

  function standing(dropGraceMs: number): string[] {
    const hearsNobody = senderPolicy === "allowlist" && allowedUsers.length === 0;
    const unheard = hearsNobody
      ? "allowedUsers is empty. Add your id to it, or set senderPolicy: pairing."
      : undefined;
    const problems = [dropped(dropGraceMs), faults.send, faults.advance, unheard];
    return problems.filter((text) => text !== undefined);
  }

  function status(): ChannelHealth {
    const health = collector.health();
    const socket = connection?.state();
    return {
      ...health,
      ...(socket && { connection: { state: socket.state, since: isoTime(socket.sinceMs) } }),
      account: platform.account?.(),
      problems: [...health.problems, ...standing(0)],
    };
  }

  function tell(key: string, text: string): void {
    const addresses = allowedUsers
      .filter(trust.isNamed)
      .flatMap((user) => platform.addressOf?.(user) ?? []);
    if (addresses.length === 0) throw new Error(`${name} can write to none of its allowedUsers.`);
    database.transaction(() => {
      for (const address of addresses) chat.notify?.({ key: `${key}:${address}`, address, text });
    });
  }

  return {
    ...(!platform.isPublic && { tell }),
    senderKey: keyOf,
    troubles: () => ({
      standing: standing(DROP_GRACE_MS),
      pollEveryMs: platform.polling?.intervalMs,
    }),
    async start(): Promise<void> {
      await platform.start?.();
      connection?.start();
      collector.start();
      chat.start();
    },
    async poll(): Promise<void> {
      await connection?.dialIfDue();
      await collector.collectNow();
      faults.advance = await chat.advance().then(() => undefined, describeError);
    },
    async stop(): Promise<void> {
      await Promise.all([collector.stop(), chat.stop()]);
      connection?.stop();
      await platform.stop?.();
    },
    status,
  };
}

/** Whether the channel listens where this was said. Who said it is the sender policy's business. */
function isHeardThere(
  { groupPolicy, dmPolicy, groups = {} }: Pick<ChatConfig, "groupPolicy" | "dmPolicy" | "groups">,
  { direct, thread, groupId = thread, mentioned = true }: Message,
): boolean {
  if (direct) return dmPolicy !== "disabled";
  const own = Object.hasOwn(groups, groupId) ? groups[groupId] : undefined;
  if (groupPolicy === "disabled" || (groupPolicy === "allowlist" && own === undefined))
    return false;
  return mentioned || (own?.requireMention ?? groups["*"]?.requireMention) === false;
}

function withQuote({ quoted, ...message }: Message): Message {
  if (!quoted?.trim()) return message;
  const headline = ["The user quotes this message."];
  const quote = renderPrompt(headline, [{ untrusted: quoted.slice(0, MAX_QUOTED_LENGTH) }]);
  return { ...message, prompt: `${message.prompt}\n\n${quote}`.trim() };
}
