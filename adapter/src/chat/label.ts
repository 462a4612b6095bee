import type { Message } from "../core/message.ts";

const MAX_NAME_LENGTH = 32;
/** Controls, and the marks that hide or reorder text. Joiners stay, because emoji need them. */
const UNSEEN = /[\p{Cc}\p{Zl}\p{Zp}]|(?![\u200c\u200d])\p{Cf}/gu;
/** With these, a display name could pass itself off as another task's label. */
const LABEL_SYNTAX = /[[\]·]/g;

/** `[task]` in a direct chat, and `[sender · task]` wherever others may be reading. */
export function labelOf(
  task: string,
  { sender, direct }: Pick<Message, "sender" | "direct">,
): string {
  if (direct) return `[${task}]`;
  const names = [sender.name, sender.id].map((name) =>
    oneLine(name.replace(LABEL_SYNTAX, " "), MAX_NAME_LENGTH),
  );
  return `[${names.find((name) => /[^\p{Cf}\s]/u.test(name)) ?? "unknown"} · ${task}]`;
}

/** Someone else's text, made safe to stand inside a line of ours. A cut ends in an ellipsis. */
export function oneLine(text: string, maxLength: number): string {
  const characters = [...text.toWellFormed().replace(UNSEEN, " ").replace(/\s+/g, " ").trim()];
  if (characters.length <= maxLength) return characters.join("");
  return `${characters.slice(0, maxLength - 1).join("")}…`;
}
