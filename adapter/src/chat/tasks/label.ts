import { oneLine } from "../../channels/untrusted-text.ts";
import type { Message } from "../turns/message.ts";

const MAX_NAME_LENGTH = 32;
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
