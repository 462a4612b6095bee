import { SECOND_MS } from "@homeward/base";
import type { KnownBlock, WebClient } from "@slack/web-api";
import { oneLine } from "../../channels/untrusted-text.ts";
import type { Button, Card } from "../../chat/outbox/card.ts";
import type { Dialect } from "../../chat/outbox/dialect.ts";
import { escapeEntities, escapeSparingly } from "../../chat/outbox/escape-sparingly.ts";
import type { Destination, SendResult } from "../../chat/outbox/part.ts";
import type { Transport } from "../../chat/outbox/transport.ts";
import { readFailure } from "./failures.ts";
import type { SlackAddress } from "./read-event.ts";

/** `chat.update` takes about 50 calls a minute. */
const STREAM_EVERY_MS = 1.5 * SECOND_MS;
const NOTIFICATION_LENGTH = 200;
/** Slack reads its own tokens in Markdown too: `<!channel>`, `<@U1>`, `<url|other words>`. */
const TOKEN_START = /<(?=[@#]\w|!(?:here|channel|everyone|group|subteam|date)\b|\w+:[^\s<>|]*\|)/gi;
/** For a preview, Slack would fetch whatever link an agent was talked into writing. */
const NO_PREVIEWS = { unfurl_links: false, unfurl_media: false };
const BUTTON_STYLES: Record<string, "primary" | "danger"> = { approve: "primary", deny: "danger" };

const dialect: Dialect = {
  limit: { size: 12_000, unit: "characters" },
  escape: escapeSparingly,
  fromMarkdown: (markdown) => markdown.replace(TOKEN_START, "&lt;"),
  labelOnOwnLine: true,
  sentinel: "<no-reply/>",
};

export function createTransport(web: WebClient): Transport {
  return {
    dialect,
    chatOf: (address) => (JSON.parse(address) as SlackAddress).channel,
    send: (part) =>
      resultOf(
        web.chat.postMessage({
          ...placeOf(part),
          ...NO_PREVIEWS,
          ...(part.plain
            ? { text: escapeEntities(part.text), mrkdwn: false }
            : { markdown_text: part.text }),
        }),
      ),
    cards: {
      hasButtons: true,
      streamEveryMs: STREAM_EVERY_MS,
      post: (card) =>
        resultOf(web.chat.postMessage({ ...placeOf(card), ...NO_PREVIEWS, ...contentOf(card) })),
      update: (card, ts) =>
        resultOf(web.chat.update({ channel: placeOf(card).channel, ts, ...contentOf(card) })),
    },
  };
}

function resultOf(call: Promise<{ ok?: boolean; ts?: string }>): Promise<SendResult> {
  return call.then(({ ts }) => ({ outcome: "sent", ref: ts }), readFailure);
}

function placeOf({ address }: Destination): { channel: string; thread_ts: string | undefined } {
  const { channel, threadTs }: SlackAddress = JSON.parse(address);
  return { channel, thread_ts: threadTs };
}

/** `markdown_text` cannot stand beside buttons. With blocks, `text` is what a notification shows. */
function contentOf(card: Card): { text: string; blocks: KnownBlock[]; mrkdwn: false } {
  if (card.plain) return { text: escapeEntities(card.text), blocks: [], mrkdwn: false };
  const blocks: KnownBlock[] = [{ type: "markdown", text: card.text }];
  if (card.buttons.length > 0) blocks.push(actionsOf(card.buttons));
  const text = escapeEntities(oneLine(card.plainText, NOTIFICATION_LENGTH));
  return { text, blocks, mrkdwn: false };
}

function actionsOf(buttons: Button[]): KnownBlock {
  return {
    type: "actions",
    elements: buttons.map(({ action, label, value }) => ({
      type: "button",
      action_id: action,
      text: { type: "plain_text", text: label },
      style: BUTTON_STYLES[action],
      value,
    })),
  };
}
