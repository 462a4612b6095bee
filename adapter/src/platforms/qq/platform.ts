import { describeError, MINUTE_MS } from "@homeward/base";
import { z } from "zod";
import type { Button } from "../../chat/outbox/card.ts";
import type { Dialect } from "../../chat/outbox/dialect.ts";
import { escapeSparingly } from "../../chat/outbox/escape-sparingly.ts";
import type { OutgoingPart, SendResult } from "../../chat/outbox/part.ts";
import type { ChannelHost, Platform } from "../../chat/platform.ts";
import { linkImages } from "../../chat/wire/markdown.ts";
import { createApi } from "./api.ts";
import type { QqConfig } from "./config.ts";
import { type Frame, openGateway } from "./gateway.ts";
import { chatPath, type QqAddress, readMessage, readPress } from "./read-event.ts";
import { createReplies } from "./replies.ts";

/** A group's reply window, the shorter of the two. */
const DEDUPES_FOR_MS = 5 * MINUTE_MS;
const FILE_HOSTS = ["*.qq.com", "*.qq.com.cn", "*.qpic.cn"];
const LINK = /https?:\/\/[^\s<>()]+/gi;
/** In plain text too, these tags call everyone, or send a command in the name of whoever taps them. */
const TAG_START = /<(?=qqbot-|@everyone|@all)/gi;
const PRESS_CODES = { accepted: 0, notAllowed: 4 };

const userSchema = z.object({ username: z.string() });

const dialect: Dialect = {
  limit: { size: 2000, unit: "characters" },
  escape: escapeSparingly,
  fromMarkdown: linkImages,
  labelOnOwnLine: true,
  sentinel: "<noreply>",
};

export function createQq(config: QqConfig, host: ChannelHost): Platform {
  const { storage } = host;
  const api = createApi(config, host);
  const replies = createReplies(api, storage);

  function onEvent(frame: Frame): void {
    const ready = frame.t === "READY" && z.object({ user: userSchema }).safeParse(frame.d).data;
    // A resumed session does not say it again.
    if (ready) storage.set("account", ready.user.username);
    const message = readMessage(frame, config);
    if (message) host.receive(message);
    const press = readPress(frame);
    if (press === undefined) return;
    replies.notePress(press.thread, press.eventId);
    const code = host.press(press).accepted ? PRESS_CODES.accepted : PRESS_CODES.notAllowed;
    api
      .call(`/interactions/${encodeURIComponent(press.id)}`, { method: "PUT", json: { code } })
      .catch((error) => host.log.warn({ error: describeError(error) }, "A press got no answer"));
  }

  function bodyOf(text: string, { plain }: OutgoingPart, buttons: Button[]): object {
    const tagless = text.replace(TAG_START, "‹");
    const content = config.allowMention ? tagless : tagless.replaceAll("<@", "‹@");
    if (plain) return { msg_type: 0, content };
    const keyboard = buttons.length > 0 ? keyboardOf(buttons) : undefined;
    return { msg_type: 2, markdown: { content }, keyboard };
  }

  async function send(part: OutgoingPart, buttons: Button[] = []): Promise<SendResult> {
    let attempt = await replies.send(part, bodyOf(part.text, part, buttons));
    // QQ refuses a whole message for one link to a site that the bot's owner has not registered.
    if (attempt.outcome === "bad-link") {
      attempt = await replies.send(part, bodyOf(part.text.replace(LINK, "(link)"), part, buttons));
    }
    return attempt.outcome === "bad-link" ? { ...attempt, outcome: "refused" } : attempt;
  }

  return {
    isPublic: false,
    hasCaseSensitiveIds: true,
    dialect,
    connect: (link) => openGateway(link, { api, storage }, onEvent),
    send: (part) => send(part),
    dedupesForMs: DEDUPES_FOR_MS,
    chatOf: (address) => (JSON.parse(address) as QqAddress).chat,
    // No stream: each update would be a message, and spend one of the window's five.
    cards: { hasButtons: true, post: (card) => send(card, card.buttons) },
    media: {
      fetch: ({ ref }) =>
        host.download(ref, { hosts: config.baseUrl ? [config.baseUrl] : FILE_HOSTS }),
    },
    addressOf: (id) => JSON.stringify({ chat: chatPath(undefined, id) } satisfies QqAddress),
    account: () => storage.get("account"),
    check: async () => `Signed in as ${(await api.read("/users/@me", userSchema)).username}.`,
  };
}

/** Anyone may press. Homeward judges the presser, as it does on every platform. */
function keyboardOf(buttons: Button[]): object {
  const row = buttons.map(({ action, label, value }) => ({
    id: action,
    render_data: { label, visited_label: label, style: action === "approve" ? 1 : 0 },
    action: { type: 1, data: value, permission: { type: 2 }, unsupport_tips: "Type the command." },
  }));
  return { content: { rows: [{ buttons: row }] } };
}
