import type { ChannelContext } from "../../channels/channel.ts";
import { createApprovals, type SenderPolicy, senderKey } from "../../channels/senders.ts";
import type { ConversationSettings, Message } from "../turns/message.ts";

export interface ChatSettings extends ConversationSettings {
  /** Turns on named tasks, and with them labels. */
  multiSession: boolean;
  senderPolicy: SenderPolicy;
  allowedUsers: readonly string[];
  /** One spelling for a sender. Default: without case. */
  senderKey?: ((name: string) => string) | undefined;
  /** Turns on `!command`. */
  shell?: boolean | undefined;
  /** What a person must type before a command for us to hear it, such as `@homeward `. */
  commandPrefix?: (() => string | undefined) | undefined;
}

/** A sender in a chat: whom tasks and permission requests belong to. */
export function ownerOf({ thread, sender }: Message): string {
  return JSON.stringify([thread, sender.id]);
}

/** The line in which an owner's messages and presses wait to be read. */
export function inboxOf(message: Message): string {
  return `inbox:${ownerOf(message)}`;
}

/** The chat that an owner is in. */
export function roomOf(owner: string): string {
  return JSON.parse(owner)[0];
}

/** Without named tasks, a public thread shares one session, and elsewhere each owner has one. */
export function unnamedThreadOf({ isPublic }: ChatSettings, message: Message): string {
  return isPublic ? message.thread : ownerOf(message);
}

/** Asked afresh each time, so that taking a sender out of the config takes effect. */
export interface Trust {
  /** Named in `allowedUsers`, and not denied with `homeward deny`. */
  isNamed(senderId: string): boolean;
  /** Named, or allowed with `homeward allow`. */
  isListed(senderId: string): boolean;
  /** Under `open` anyone may ask the agent for anything, so they may not also approve it. */
  mayApprove(senderId: string): boolean;
}

export function createTrust(
  context: ChannelContext,
  { allowedUsers, senderPolicy, senderKey: keyOf = senderKey }: ChatSettings,
): Trust {
  const named = new Set(allowedUsers.map(keyOf));
  const approvals = createApprovals(context, keyOf);

  function isNamed(senderId: string): boolean {
    return named.has(keyOf(senderId)) && !approvals.isDenied(senderId);
  }

  function isListed(senderId: string): boolean {
    return isNamed(senderId) || approvals.isApproved(senderId);
  }

  return { isNamed, isListed, mayApprove: (id) => senderPolicy === "writers" || isListed(id) };
}
