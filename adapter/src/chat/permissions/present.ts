import type { Route } from "../../core/turns/thread-store.ts";
import type { ChatParts } from "../chat-parts.ts";
import { attribute } from "../watch/attribution.ts";
import { permissionText } from "./decisions.ts";
import type { AskedPermission } from "./permission-store.ts";

/** An id that a person can copy into a command. */
const TYPABLE_ID = /^[!-~]{1,200}$/;
const FOR_THE_OPERATOR =
  "The agent is waiting for a permission that only Homeward's operator can give.";

/** A request that this chat should answer, but cannot safely show, is cancelled instead. */
export function mustCancel(chat: ChatParts, thread: string, request: AskedPermission): boolean {
  const recipient = attribute(chat, thread, request.promptId);
  if (recipient === "not-ours") return false;
  return recipient === "unattributable" || !TYPABLE_ID.test(request.requestId);
}

export function presentPermission(chat: ChatParts, route: Route, request: AskedPermission): void {
  const { thread, sessionId } = route;
  const recipient = attribute(chat, thread, request.promptId);
  if (typeof recipient === "string" || !TYPABLE_ID.test(request.requestId)) return;
  const { owner, address, label, taskName } = recipient;
  const mayAnswer = chat.trust.mayApprove(recipient.senderId);
  const shownAtMs = chat.context.clock.now();
  if (mayAnswer) chat.permissions.add({ ...request, thread, owner, label, taskName, shownAtMs });
  const prefix = chat.settings.commandPrefix?.() ?? "";
  chat.core.outbox.queue({
    key: `permission:${sessionId}:${request.promptId}:${request.requestId}`,
    text: mayAnswer ? permissionText(request, prefix) : FOR_THE_OPERATOR,
    kind: "notice",
    address,
    label,
  });
}
