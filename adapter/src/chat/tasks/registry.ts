import type { ChatState } from "../state/chat-state.ts";
import { ownerOf, unnamedThreadOf } from "../state/settings.ts";
import type { Contact, Task } from "../state/task-store.ts";
import type { Message } from "../turns/message.ts";
import { labelOf } from "./label.ts";

const FIRST_TASK = "default";

export function contactOf({ sender, direct, address }: Message): Contact {
  return { sender, direct, address };
}

/** A task that is not stored yet. */
export function newTask({ context }: ChatState, message: Message, name: string): Task {
  const thread = `task:${context.newId()}`;
  return { thread, name, owner: ownerOf(message), state: "selected", contact: contactOf(message) };
}

/**
 * The tasks of the message's owner. An owner who has none yet keeps the session that they began
 * before named tasks were turned on, as `default`, provided that it works where new ones would.
 */
export function tasksOf(chat: ChatState, message: Message): Task[] {
  const owned = chat.tasks.ownedBy(ownerOf(message));
  if (owned.length > 0) return owned;
  const earlier = chat.conversations.threads.route(unnamedThreadOf(chat.settings, message));
  const isTheirs =
    earlier?.startedBy === message.sender.id && earlier.configuredCwd === chat.settings.cwd;
  if (!isTheirs || chat.tasks.inThread(earlier.thread)) return [];
  const adopted = { ...newTask(chat, message, FIRST_TASK), thread: earlier.thread };
  chat.tasks.save(adopted);
  return [adopted];
}

/** Where an owner's messages go. Without named tasks it has no task, and no label. */
interface Selection {
  thread: string;
  task?: Task;
  label?: string;
}

/** Undefined if the owner has tasks, and none is selected. A first message begins one. */
export function selectionOf(chat: ChatState, message: Message): Selection | undefined {
  if (!chat.settings.multiSession) return { thread: unnamedThreadOf(chat.settings, message) };
  const owned = tasksOf(chat, message);
  const task =
    owned.length === 0
      ? newTask(chat, message, FIRST_TASK)
      : owned.find(({ state }) => state === "selected");
  return task && { thread: task.thread, task, label: labelOf(task.name, message) };
}

/** Busy: a message waits or runs, a permission request waits, or a background turn runs. */
export function isBusy(
  { context, conversations, permissions, watches }: ChatState,
  thread: string,
): boolean {
  // We would never hear the end of a turn on a daemon that has left the config.
  const daemon = conversations.threads.route(thread)?.daemon;
  if (daemon && !context.daemons.some(({ baseUrl }) => baseUrl === daemon)) return false;
  return (
    conversations.messages.unfinished(thread).length > 0 ||
    permissions.inThread(thread).length > 0 ||
    watches.get(thread)?.runningTurn !== undefined
  );
}

/** Cuts the thread off from its session, which stays with the daemon. */
export function forgetSession(
  { conversations, permissions, watches }: ChatState,
  thread: string,
): void {
  conversations.threads.remove(thread);
  watches.remove(thread);
  for (const request of permissions.inThread(thread)) permissions.remove(request);
}

/** Forgets long-closed tasks, and long-unused threads that have no task. An open task stays. */
export function forgetIdleSince(chat: ChatState, timeMs: number): void {
  const { conversations, tasks } = chat;
  for (const task of tasks.closedBefore(timeMs)) {
    // Its owner is reopening it just now.
    if (conversations.scheduler.isRunning(task.thread)) continue;
    forgetSession(chat, task.thread);
    tasks.remove(task);
  }
  for (const thread of conversations.threads.unusedSince(timeMs)) {
    if (tasks.inThread(thread) === undefined) forgetSession(chat, thread);
  }
}
