import type { ConversationSettings, Message } from "../core/message.ts";
import type { SenderPolicy } from "../core/sender-gate.ts";

export interface ChatSettings extends ConversationSettings {
  /** Turns on named tasks, and with them labels. */
  multiSession: boolean;
  /** Anyone may read what we post, so nothing that a session did in private is ever sent. */
  isPublic: boolean;
  senderPolicy: SenderPolicy;
  allowedUsers: readonly string[];
  /** What a person must type before a command for us to hear it, such as `@homeward `. */
  commandPrefix?: (() => string | undefined) | undefined;
}

/** A sender in a chat: whom tasks and permission requests belong to. */
export function ownerOf({ thread, sender }: Message): string {
  return JSON.stringify([thread, sender.id]);
}

/** Without named tasks, a public thread shares one session, and elsewhere each owner has one. */
export function unnamedThreadOf({ isPublic }: ChatSettings, message: Message): string {
  return isPublic ? message.thread : ownerOf(message);
}
