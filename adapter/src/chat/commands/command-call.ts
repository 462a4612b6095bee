import type { TextKind } from "../outbox/render.ts";
import type { ChatState } from "../state/chat-state.ts";
import type { OwnedTasks } from "../tasks/guards.ts";
import { isBusy, tasksOf } from "../tasks/registry.ts";
import type { Message } from "../turns/message.ts";

export interface Effect {
  change?: () => void;
  label?: string | undefined;
  /** Default: a notice. */
  kind?: TextKind;
}

export interface CommandCall {
  chat: ChatState;
  message: Message;
  /**
   * Ends the command. Its answer, its change and the fact that it has run are one transaction, so
   * a failed write changes nothing. Only an answer about one request or task has a label.
   */
  answer(text: string, effect?: Effect): void;
}

export function ownedTasks({ chat, message }: CommandCall): OwnedTasks {
  return { tasks: tasksOf(chat, message), isBusy: (task) => isBusy(chat, task.thread) };
}

/** The daemon's words can name paths and sessions, which a public thread must not see. */
export function withCause({ settings }: ChatState, text: string, cause: string): string {
  return settings.isPublic ? text : `${text} ${cause}`;
}
