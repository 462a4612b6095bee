import type { ChannelContext } from "../channel-context.ts";
import { createConversations } from "../core/conversations.ts";
import { createCore } from "../core/core.ts";
import { allEnded } from "../core/lanes.ts";
import type { Conversations, Message } from "../core/message.ts";
import { createTicker } from "../core/ticker.ts";
import type { Transport } from "../core/transport.ts";
import type { ChatParts } from "./chat-parts.ts";
import { createPermissionStore } from "./permissions/permission-store.ts";
import { readMessage } from "./read-message.ts";
import { adviceOnLostSession, reportDeath, reportWaits } from "./setbacks.ts";
import { type ChatSettings, ownerOf } from "./settings.ts";
import { forgetIdleSince } from "./tasks/registry.ts";
import { createTaskStore } from "./tasks/task-store.ts";
import { createTrust } from "./trust.ts";
import type { Preview } from "./watch/streaming.ts";
import { createWatchStore } from "./watch/watch-store.ts";
import { createWatcher } from "./watch/watcher.ts";

interface ChatOptions extends Transport {
  context: ChannelContext;
  settings: ChatSettings;
  preview?: ((preview: Preview) => void) | undefined;
}

interface Chat extends Conversations {
  /** Tells the sender why their message was not taken. The message itself is not stored. */
  decline?(message: Message, notice: string): void;
}

/** Conversations that also know commands, permission requests and, if turned on, named tasks. */
export function createChat(options: ChatOptions): Chat {
  const { context, settings, dialect } = options;
  // Such a thread's session is everyone's, so it has no owner who could command it.
  if (settings.isPublic && !settings.multiSession) return createConversations(options);

  const core = createCore(options, {
    adviceOnLostSession: (thread) => adviceOnLostSession(chat, thread),
    onDead: (stored, reason) => reportDeath(chat, stored, reason),
    forgetIdleSince: (timeMs) => forgetIdleSince(chat, timeMs),
  });
  const chat: ChatParts = {
    context,
    settings,
    dialect,
    core,
    tasks: createTaskStore(context, settings.channel),
    permissions: createPermissionStore(context.database, settings.channel),
    watches: createWatchStore(context.database, settings.channel),
    trust: createTrust(context, settings),
  };
  const watcher = createWatcher(chat, options.preview);
  const ticker = createTicker(context.clock, context.log, () => advance("due"));

  /** In order, so that a message goes to the task that the command before it selected. */
  async function readInbox(inbox: string): Promise<void> {
    for (const stored of core.messages.unfinished(inbox)) await readMessage(chat, stored);
  }

  async function runTurns(which: "all" | "due"): Promise<void> {
    await watcher.look(which);
    await core.advance();
  }

  async function advance(which: "all" | "due"): Promise<void> {
    reportWaits(chat);
    const reads = core.messages
      .threadsWith("received")
      .map((inbox) => core.lanes.run(inbox, () => readInbox(inbox)));
    // Turns go on while a slow command runs, and then take up whatever was read.
    const afterReads = reads.map((read) => read.then(core.advance));
    await allEnded([runTurns(which), ...afterReads]);
  }

  return {
    accept(message: Message): void {
      core.admit({ message, thread: `inbox:${ownerOf(message)}`, stage: { state: "received" } });
      ticker.nudge();
    },
    decline(message: Message, notice: string): void {
      const key = `declined:${message.id}`;
      core.outbox.queue({
        key,
        text: notice,
        kind: "notice",
        address: message.address,
        label: undefined,
      });
    },
    advance: () => advance("all"),
    progress: core.progress,
    start: ticker.start,
    stop: ticker.stop,
  };
}
