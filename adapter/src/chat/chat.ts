import { allEnded } from "../delivery/scheduler.ts";
import { takePress } from "./commands/press.ts";
import { readMessage } from "./commands/read-message.ts";
import { adviceOnLostSession, closeOrphanedCards, reportDeath, reportWaits } from "./setbacks.ts";
import type { ChatState } from "./state/chat-state.ts";
import { createPermissionStore } from "./state/permission-store.ts";
import { type ChatSettings, createTrust, inboxOf } from "./state/settings.ts";
import { createTaskStore } from "./state/task-store.ts";
import { createWatchStore } from "./state/watch-store.ts";
import { forgetIdleSince } from "./tasks/registry.ts";
import {
  type ConversationOptions,
  createConversations,
  createPlainChat,
} from "./turns/conversations.ts";
import type { Chat, Message } from "./turns/message.ts";
import type { Preview } from "./watch/streaming.ts";
import { createWatcher } from "./watch/watcher.ts";

interface ChatOptions extends ConversationOptions {
  settings: ChatSettings;
  preview?: ((preview: Preview) => void) | undefined;
}

/** Conversations that also know commands, permission requests and, if turned on, named tasks. */
export function createChat(options: ChatOptions): Chat {
  const { context, settings, dialect } = options;
  // Such a thread's session is everyone's, so it has no owner who could command it.
  if (settings.isPublic && !settings.multiSession) return createPlainChat(options);

  const conversations = createConversations(options, {
    adviceOnLostSession: (thread) => adviceOnLostSession(chat, thread),
    onDead: (...death) => reportDeath(chat, ...death),
    forgetIdleSince: (timeMs) => forgetIdleSince(chat, timeMs),
  });
  const chat: ChatState = {
    context,
    settings,
    dialect,
    conversations,
    tasks: createTaskStore(context, settings.channel),
    permissions: createPermissionStore(context.database, settings.channel),
    watches: createWatchStore(context.database, settings.channel),
    trust: createTrust(context, settings),
  };
  const watcher = createWatcher(chat, {
    preview: options.preview,
    streamsIntoCards: options.cards?.streamEveryMs !== undefined && !!options.cards.update,
  });

  /** In order, so that a message goes to the task that the command before it selected. */
  async function readInbox(inbox: string): Promise<void> {
    for (const stored of conversations.messages.unfinished(inbox)) await readMessage(chat, stored);
  }

  async function runTurns(which: "all" | "due"): Promise<void> {
    await watcher.look(which);
    if (options.cards) closeOrphanedCards(chat);
    await conversations.advance();
  }

  async function advance(which: "all" | "due"): Promise<void> {
    reportWaits(chat);
    const reads = conversations.messages
      .threadsWith("received")
      .map((inbox) => conversations.scheduler.join(inbox, () => readInbox(inbox)));
    // Turns go on while a slow command runs, and then take up whatever was read.
    const afterReads = reads.map((read) => read.then(conversations.advance));
    await allEnded([runTurns(which), ...afterReads]);
  }

  return {
    accept(message: Message): void {
      if (conversations.messages.get(message.id) !== undefined) return;
      context.database.transaction(() => {
        conversations.admit({ message, thread: inboxOf(message), stage: { state: "received" } });
        conversations.outbox.hear(message);
      });
    },
    press: (press) => takePress(chat, press),
    notify: (notice) => conversations.outbox.queue({ ...notice, kind: "notice", label: undefined }),
    advance: () => advance("all"),
    progress: conversations.progress,
    start: () => conversations.start(() => advance("due")),
    stop: conversations.scheduler.stop,
  };
}
