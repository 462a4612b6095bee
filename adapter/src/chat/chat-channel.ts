import { describeError } from "@homeward/base";
import type { Channel, ChannelContext, ChannelHealth } from "../channels/channel.ts";
import { createApprovals, judgeSender } from "../channels/senders.ts";
import { createChat } from "./chat.ts";
import { createCollector } from "./collector.ts";
import type { ChatConfig } from "./config.ts";
import type { OutgoingPart, SendResult } from "./outbox/transport.ts";
import type { ChannelHost, Credentials, Platform } from "./platform.ts";
import { createTrust } from "./state/settings.ts";
import { createStorage } from "./state/storage.ts";
import type { Message } from "./turns/message.ts";
import { createConnection } from "./wire/connection.ts";
import { download } from "./wire/download.ts";

/** Makes a whole channel of a platform: the sender gate, the chat, the timers and the status. */
export function createChatChannel(
  config: ChatConfig,
  context: ChannelContext,
  createPlatform: (host: ChannelHost) => Platform,
  readCredentials?: (channel: string) => Credentials | undefined,
): Channel {
  const { clock, log, name } = context;
  const { senderPolicy, allowedUsers } = config;
  const trust = createTrust(context, config);
  const approvals = createApprovals(context);
  const faults: { send?: string; advance?: string; refused?: string } = {};

  const platform = createPlatform({
    receive,
    press: () => ({ accepted: false, text: "This button no longer works." }),
    storage: createStorage(context),
    credentials: () => readCredentials?.(name),
    download: (url, options) => download(context.fetch, url, options),
    now: () => clock.now(),
    after: (delayMs, run) => clock.after(delayMs, run),
    fetch: context.fetch,
    log,
  });
  const connection = platform.connect && createConnection(context, platform.connect.bind(platform));
  const collector = createCollector(context, platform);
  const chat = createChat({
    context,
    settings: {
      ...config,
      channel: name,
      isPublic: platform.isPublic,
      commandPrefix: platform.commandPrefix?.bind(platform),
    },
    dialect: platform.dialect,
    send,
    findSent: platform.findSent?.bind(platform),
    preview: platform.preview?.bind(platform),
  });

  function receive(message: Message): boolean {
    const sender = message.sender.id;
    if (approvals.isDenied(sender)) return false;
    const verdict = judgeSender(senderPolicy, { listed: trust.isListed(sender) });
    if (verdict === "allowed") chat.accept(message);
    if (verdict === "unapproved") context.database.transaction(() => askToPair(message));
    if (verdict === "refused" && faults.refused !== sender) {
      faults.refused = sender;
      log.info({ channel: name, sender }, "Ignored a sender who is not in allowedUsers");
    }
    return verdict === "allowed";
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
    faults.send = result.outcome === "sent" ? undefined : `The last send failed: ${result.reason}`;
    return result;
  }

  function standing(): string[] {
    const hearsNobody = senderPolicy === "allowlist" && allowedUsers.length === 0;
    const unheard = hearsNobody
      ? "allowedUsers is empty. Add your id to it, or set senderPolicy: pairing."
      : undefined;
    return [faults.send, faults.advance, unheard].filter((text) => text !== undefined);
  }

  function status(): ChannelHealth {
    const health = collector.health();
    return {
      ...health,
      account: platform.account?.(),
      problems: [...health.problems, ...standing()],
    };
  }

  function tell(key: string, text: string): void {
    const addresses = allowedUsers.flatMap((user) => platform.addressOf?.(user) ?? []);
    if (addresses.length === 0) throw new Error(`${name} can write to none of its allowedUsers.`);
    context.database.transaction(() => {
      for (const address of addresses) chat.notify?.({ key: `${key}:${address}`, address, text });
    });
  }

  return {
    ...(!platform.isPublic && { tell }),
    troubles: () => ({ standing: standing(), pollEveryMs: platform.polling?.intervalMs }),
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
