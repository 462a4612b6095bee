import { z } from "zod";
import type { Button, Card, Press } from "../../chat/outbox/card.ts";
import type { Dialect } from "../../chat/outbox/dialect.ts";
import type { OutgoingPart } from "../../chat/outbox/part.ts";
import { blocksOf, disarm, linkImages } from "../../chat/wire/markdown.ts";
import { readAddress } from "./address.ts";

const BUTTON_STYLES: Record<Button["action"], string> = {
  approve: "primary",
  "approve-always": "default",
  deny: "danger",
  stop: "danger",
};

const pressSchema = z.object({
  operator: z.object({ open_id: z.string() }),
  action: z.object({ value: z.object({ press: z.string() }) }),
  context: z.object({ open_chat_id: z.string() }),
});

export const feishuDialect: Dialect = {
  // A request may have 30 KB. A card is JSON inside JSON, where a character takes 7 bytes at worst.
  limit: { size: 4000, unit: "characters" },
  // Feishu documents entities as its escapes, and not backslashes.
  escape: (text) => text.replace(/[!-/:-@[-`{-~]/g, entity).replace(/(?<=\S)\n(?=\S)/g, "  \n"),
  // Tags are live in a card, and `<at id=all>` would ring a whole group.
  fromMarkdown: (markdown) =>
    disarm(linkImages(markdown), "html", (prose) =>
      prose.replace(/\\?<(?!https?:\/\/)/g, entity("<")),
    ),
  labelOnOwnLine: true,
  sentinel: "<no-reply/>",
  mention(address: string, form: "markup" | "plain"): string | undefined {
    const { userId, group } = readAddress(address);
    return group && form === "markup" ? `<at id=${userId}></at>` : undefined;
  },
};

function entity(character: string): string {
  return `&#${character.charCodeAt(0)};`;
}

/** A message's `content`. Plain text goes in a card too, since a text message has live tags as well. */
export function contentOf(part: OutgoingPart | Card, foldAfter: number | undefined): string {
  const buttons = "buttons" in part ? part.buttons : [];
  // What is still being written, and what someone is asked to allow, stays in sight.
  const mayFold = !("state" in part) || part.state === "completed";
  const words = part.plain
    ? [{ tag: "div", text: plainText(part.text) }]
    : markdownElements(part.text, mayFold ? foldAfter : undefined);
  return JSON.stringify({
    schema: "2.0",
    // Only a card that all its readers share can be changed.
    config: { update_multi: true, summary: { content: part.title } },
    body: { elements: [...words, ...buttons.map(buttonElement)] },
  });
}

function plainText(content: string): object {
  return { tag: "plain_text", content };
}

/** The fold comes between blocks, and after the first two: the label, and the reply's opening. */
function markdownElements(text: string, foldAfter: number | undefined): object[] {
  const markdown = (content: string): object => ({ tag: "markdown", content });
  if (foldAfter === undefined) return [markdown(text)];
  const blocks = blocksOf(text) ?? [];
  let [length, count] = [0, 0];
  const foldAt = blocks.findIndex(({ type, raw }) => {
    length += raw.length;
    return type !== "space" && ++count > 2 && length > foldAfter;
  });
  if (foldAt === -1) return [markdown(text)];
  const raws = blocks.map(({ raw }) => raw);
  return [
    markdown(raws.slice(0, foldAt).join("")),
    {
      tag: "collapsible_panel",
      expanded: false,
      header: { title: plainText("Show the rest") },
      elements: [markdown(raws.slice(foldAt).join(""))],
    },
  ];
}

function buttonElement({ action, label, value }: Button): object {
  const behaviors = [{ type: "callback", value: { press: value } }];
  return { tag: "button", type: BUTTON_STYLES[action], text: plainText(label), behaviors };
}

export function readPress(event: unknown): Press | undefined {
  const { data } = pressSchema.safeParse(event);
  return (
    data && {
      value: data.action.value.press,
      senderId: data.operator.open_id,
      thread: data.context.open_chat_id,
    }
  );
}
