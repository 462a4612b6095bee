import { SECOND_MS } from "@homeward/base";
import { closePermissionCard, isCardOf } from "./permissions/permissions.ts";
import type { ChatState } from "./state/chat-state.ts";
import { runningMessage } from "./tasks/recipient.ts";
import type { StoredMessage } from "./turns/message-store.ts";
import { type Ending, turnKey } from "./turns/run-turns.ts";

const SILENT_WAIT_MS = 30 * SECOND_MS;

/** Tells the sender that no answer is coming. A public thread is told nothing. */
export function reportDeath(
  chat: ChatState,
  stored: StoredMessage,
  reason: string,
  ending: Ending,
): void {
  const { message, thread, label, stage } = stored;
  const ran = stage.state === "running";
  for (const request of chat.permissions.inThread(thread)) {
    if (ran && request.promptId === stage.promptId) chat.permissions.remove(request);
  }
  if (chat.settings.isPublic) return;
  const key = ran ? turnKey(stage.session.sessionId, stage.promptId) : `death:${message.id}`;
  const text = `Your message was not answered. ${reason}`;
  const { address } = message;
  chat.conversations.outbox.queue({ key, text, label, kind: "notice", address, ending });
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

/** Ends each card whose turn or request has gone without a last word, so that none hangs. */
export function closeOrphanedCards(chat: ChatState): void {
  const { outbox } = chat.conversations;
  for (const card of outbox.cards.open()) {
    if (card.requestId !== undefined) {
      const waits = chat.permissions.inThread(card.thread).some((each) => isCardOf(card, each));
      if (!waits) closePermissionCard(chat, card, "expired");
    } else if (runningMessage(chat, card.thread)?.promptId !== card.promptId) {
      outbox.closeCard(card, { kind: "reply", state: "cancelled" }, "The turn was stopped.");
    }
  }
}
