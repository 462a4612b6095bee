import type { ChatState } from "../state/chat-state.ts";
import { ownerOf } from "../state/settings.ts";
import type { Task } from "../state/task-store.ts";
import type { StoredMessage } from "../turns/message-store.ts";
import { labelOf } from "./label.ts";
import { tasksOf } from "./registry.ts";

/** Whom a turn's news goes to, and under which label. */
interface Recipient {
  owner: string;
  senderId: string;
  address: string;
  label: string | undefined;
  taskName: string | undefined;
}

/**
 * - `unattributable`: the chat began the turn, but no open task of that sender's holds its session.
 * - `not-ours`: the turn began elsewhere, and is none of this chat's business.
 */
type Attribution = Recipient | "unattributable" | "not-ours";

/** Goes by the session's own thread, and never by which task is selected. */
export function attribute(
  chat: ChatState,
  thread: string,
  promptId: string | undefined,
): Attribution {
  const running = runningMessage(chat, thread);
  if (running && (promptId === undefined || promptId === running.promptId)) {
    return attributeToSender(chat, running);
  }
  const task = chat.tasks.inThread(thread);
  return task && hearsBackground(chat, task) ? recipientOf(task) : "not-ours";
}

export function runningMessage(
  { conversations }: ChatState,
  thread: string,
): (StoredMessage & { promptId: string }) | undefined {
  const [head] = conversations.messages.unfinished(thread);
  return head?.stage.state === "running" ? { ...head, promptId: head.stage.promptId } : undefined;
}

/** Whether turns that the chat did not begin are reported to the task's owner. */
export function hearsBackground({ settings, trust }: ChatState, task: Task): boolean {
  if (!settings.multiSession || settings.isPublic || task.state === "closed") return false;
  const senderId = task.contact.sender.id;
  return task.follows ? trust.isNamed(senderId) : trust.isListed(senderId);
}

export function recipientOf({ owner, name, contact }: Task): Recipient {
  const { sender, address } = contact;
  return { owner, senderId: sender.id, address, label: labelOf(name, contact), taskName: name };
}

function attributeToSender(
  chat: ChatState,
  { message, thread, label }: StoredMessage,
): Attribution {
  const sender = { owner: ownerOf(message), senderId: message.sender.id, address: message.address };
  if (!chat.settings.multiSession) return { ...sender, label: undefined, taskName: undefined };
  const task = tasksOf(chat, message).find((owned) => owned.thread === thread);
  if (task === undefined || task.state === "closed") return "unattributable";
  return { ...sender, label: label ?? labelOf(task.name, message), taskName: task.name };
}
