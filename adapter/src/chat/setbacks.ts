import { SECOND_MS } from "@homeward/base";
import type { ChatState } from "./state/chat-state.ts";
import type { StoredMessage } from "./turns/message-store.ts";
import { turnKey } from "./turns/run-turns.ts";

const SILENT_WAIT_MS = 30 * SECOND_MS;

/** Tells the sender that no answer is coming. A public thread is told nothing. */
export function reportDeath(chat: ChatState, stored: StoredMessage, reason: string): void {
  const { message, thread, label, stage } = stored;
  const ran = stage.state === "running";
  for (const request of chat.permissions.inThread(thread)) {
    if (ran && request.promptId === stage.promptId) chat.permissions.remove(request);
  }
  if (chat.settings.isPublic) return;
  const key = ran ? turnKey(stage.session.sessionId, stage.promptId) : `death:${message.id}`;
  const text = `Your message was not answered. ${reason}`;
  chat.conversations.outbox.queue({ key, text, label, kind: "notice", address: message.address });
}

/** Tells each sender, once, why their message has not begun. */
export function reportWaits({ conversations, settings }: ChatState): void {
  if (settings.isPublic) return;
  for (const thread of conversations.messages.threadsWith("admitted")) {
    const [head] = conversations.messages.unfinished(thread);
    if (head === undefined || (head.retry?.waitedMs ?? 0) < SILENT_WAIT_MS) continue;
    conversations.outbox.queue({
      key: `wait:${head.message.id}`,
      text: `Your message is waiting, and Homeward keeps trying for four hours. ${head.reason}`,
      kind: "notice",
      address: head.message.address,
      label: head.label,
    });
  }
}

/** A task's name stands for one conversation, so only its owner may replace it. */
export function adviceOnLostSession(chat: ChatState, thread: string): string | undefined {
  const task = chat.settings.multiSession ? chat.tasks.inThread(thread) : undefined;
  if (task === undefined) return undefined;
  return task.follows
    ? `/session close ${task.name} puts the task away.`
    : "/clear begins a new one.";
}
