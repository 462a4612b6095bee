import { DAY_MS, describeError, HOUR_MS, sharingRuns } from "@homeward/base";
import type { ChannelContext } from "../../channels/channel.ts";
import { createApprovals } from "../../channels/senders.ts";
import { connectDaemons, type Daemons } from "../../delivery/daemons.ts";
import { allEnded, createScheduler, type Scheduler } from "../../delivery/scheduler.ts";
import { createOutbox, type Outbox } from "../outbox/outbox.ts";
import type { Transport } from "../outbox/transport.ts";
import { type Attachments, createAttachments } from "./attachments.ts";
import type { Chat, ConversationSettings, Progress, TurnSignal } from "./message.ts";
import { createMessageStore, type MessageStore, type StoredMessage } from "./message-store.ts";
import { createTurnRunner, type TurnHooks } from "./run-turns.ts";
import { createThreadStore, type ThreadStore } from "./thread-store.ts";

const MESSAGE_LIFE_MS = 30 * DAY_MS;
/** Longer, because a person may come back to a conversation. Its session stays with the daemon. */
const IDLE_THREAD_LIFE_MS = 180 * DAY_MS;
const TICK = { everyMs: () => 500, overlaps: true };

export interface ConversationOptions extends Transport {
  context: ChannelContext;
  settings: ConversationSettings;
  onTurn?: ((signal: TurnSignal) => Promise<void>) | undefined;
}

interface Hooks extends TurnHooks {
  /** Forgets the threads that nobody has had a use for since then. */
  forgetIdleSince(timeMs: number): void;
}

/** One session for each thread, and each final reply posted at most once. */
export interface Conversations extends Pick<Chat, "advance" | "progress"> {
  daemons: Daemons;
  messages: MessageStore;
  threads: ThreadStore;
  outbox: Outbox;
  attachments: Attachments;
  /** Tells the platform of a turn, in order, and does not wait. */
  signal(stored: StoredMessage, state: TurnSignal["state"]): void;
  /** Whatever changes a thread's messages or route across an `await` runs in that thread's line. */
  scheduler: Scheduler;
  /** Stores a message, unless its id is known. */
  admit(stored: StoredMessage): void;
  /** From now on, runs `pass` twice a second, and at once for a new message. */
  start(pass: () => Promise<void>): void;
}

export function createConversations(options: ConversationOptions, hooks: Hooks): Conversations {
  const { context, settings } = options;
  const { database, clock, log } = context;
  const messages = createMessageStore(database, settings.channel);
  const threads = createThreadStore(context, settings.channel);
  const daemons = connectDaemons(context, "typed");
  const outbox = createOutbox(context, settings.channel, options, daemons);
  const { media, onTurn } = options;
  const attachments = createAttachments(context, settings, { media, daemons, outbox });
  const stores = { messages, threads, outbox, attachments, signal };
  const scheduler = createScheduler(clock, log);
  const runTurns = createTurnRunner(context, settings, daemons, stores, hooks);
  let nudge: (() => void) | undefined;
  let forgotAtMs = Number.NEGATIVE_INFINITY;

  function admit(stored: StoredMessage): void {
    if (messages.get(stored.message.id) !== undefined) return;
    const reason = "It is as old as messages that have been forgotten, and may have run already.";
    const isOld = messages.isForgotten(stored.message.sentAtMs);
    messages.save(isOld ? { ...stored, stage: { state: "dead" }, reason } : stored, clock.now());
    nudge?.();
  }

  function signal({ message }: StoredMessage, state: TurnSignal["state"]): void {
    if (onTurn === undefined) return;
    const { id: messageId, address } = message;
    scheduler
      .run("signals", async () => onTurn({ messageId, address, state }))
      .catch((error) => log.warn({ error: describeError(error) }, "A turn could not be shown"));
  }

  const flush = sharingRuns(() =>
    scheduler.run("outbox", async () => {
      while (await outbox.sendNext());
    }),
  );

  function forgetOld(): void {
    const nowMs = clock.now();
    if (Math.abs(nowMs - forgotAtMs) < HOUR_MS) return;
    messages.forgetEndedBefore(nowMs - MESSAGE_LIFE_MS);
    outbox.forgetEndedBefore(nowMs - MESSAGE_LIFE_MS);
    database.transaction(() => {
      attachments.forgetUsed();
      hooks.forgetIdleSince(nowMs - IDLE_THREAD_LIFE_MS);
      createApprovals({ name: settings.channel, database, clock }).forgetOldRequests();
    });
    forgotAtMs = nowMs;
  }

  async function advance(): Promise<void> {
    const busy = new Set([...messages.threadsWith("admitted"), ...threads.threadsHoldingClients()]);
    // Each thread's reply goes out as soon as it is ready, however slow another thread is.
    const runs = [...busy].map((thread) =>
      scheduler.join(thread, () => runTurns(thread)).then(flush),
    );
    await allEnded([flush(), ...runs]);
    forgetOld();
  }

  return {
    ...{ ...stores, daemons, scheduler, admit, advance },
    start(pass: () => Promise<void>): void {
      nudge ??= scheduler.repeat(pass, TICK);
    },
    progress: (id) => progressOf(messages.get(id), outbox),
  };
}

function progressOf(stored: StoredMessage | undefined, outbox: Outbox): Progress | undefined {
  if (stored === undefined) return undefined;
  const { stage, reason = "It waits for its turn." } = stored;
  switch (stage.state) {
    case "received":
    case "queued":
    case "sending":
      return { state: "waiting", reason };
    case "running":
      return { state: "running", sessionId: stage.session.sessionId, promptId: stage.promptId };
    case "dead":
      return { state: "dead", reason, hold: stage.hold };
    case "answered": {
      const reply = outbox.progress(stage.replyKey);
      if (reply.state === "waiting" || reply.state === "dead") return reply;
      return { ...reply, sessionId: stage.sessionId, promptId: stage.promptId };
    }
  }
}

/** Conversations and nothing more: it knows no commands. */
export function createPlainChat(options: ConversationOptions): Chat {
  const { threads, admit, advance, progress, start, scheduler } = createConversations(options, {
    adviceOnLostSession: () => undefined,
    onDead(): void {},
    forgetIdleSince(timeMs: number): void {
      for (const thread of threads.unusedSince(timeMs)) threads.remove(thread);
    },
  });
  return {
    accept: (message) => admit({ message, thread: message.thread, stage: { state: "queued" } }),
    ...{ advance, progress, start: () => start(advance), stop: scheduler.stop },
  };
}
