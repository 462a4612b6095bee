import { DAY_MS, HOUR_MS } from "@homeward/base";
import { createApprovals } from "./approvals.ts";
import type { CoreContext } from "./core-context.ts";
import { allEnded, createLanes, type Lanes } from "./lanes.ts";
import type { ConversationSettings, Progress } from "./message.ts";
import { createOutbox, type Outbox } from "./outbox/outbox.ts";
import type { Transport } from "./transport.ts";
import { createThreadAdvancer } from "./turns/advance-thread.ts";
import { connectDaemons, type Daemons } from "./turns/daemons.ts";
import { createEndings, type Endings } from "./turns/endings.ts";
import {
  createMessageStore,
  type MessageStore,
  type StoredMessage,
} from "./turns/message-store.ts";
import { createThreadStore, type ThreadStore } from "./turns/thread-store.ts";

const MESSAGE_LIFE_MS = 30 * DAY_MS;
/** Longer, because a person may come back to a conversation. Its session stays with the daemon. */
const IDLE_THREAD_LIFE_MS = 180 * DAY_MS;

export interface CoreOptions extends Transport {
  context: CoreContext;
  settings: ConversationSettings;
}

/** Where a chat differs from a bare conversation. */
interface CoreHooks {
  /** If a blank session must not take the place of this thread's lost one: what to do instead. */
  adviceOnLostSession(thread: string): string | undefined;
  /** Runs in the transaction that ends the message. */
  onDead(stored: StoredMessage, reason: string): void;
  /** Forgets the threads that nobody has had a use for since then. */
  forgetIdleSince(timeMs: number): void;
}

export interface CoreParts {
  context: CoreContext;
  settings: ConversationSettings;
  hooks: CoreHooks;
  daemons: Daemons;
  messages: MessageStore;
  threads: ThreadStore;
  outbox: Outbox;
  endings: Endings;
  /** Whatever changes a thread's messages or route across an `await` runs in that thread's lane. */
  lanes: Lanes;
}

export interface Core extends CoreParts {
  /** Stores a message, unless its id is known. */
  admit(stored: StoredMessage): void;
  progress(messageId: string): Progress | undefined;
  /** Takes every admitted message as far as it goes now, and sends what is due. */
  advance(): Promise<void>;
}

export function createCore(options: CoreOptions, hooks: CoreHooks): Core {
  const { context, settings } = options;
  const { database, clock } = context;
  const messages = createMessageStore(database, settings.channel);
  const threads = createThreadStore(context, settings.channel);
  const outbox = createOutbox(context, settings.channel, options);
  const parts: CoreParts = {
    context,
    settings,
    hooks,
    messages,
    threads,
    outbox,
    daemons: connectDaemons(context, settings),
    endings: createEndings(context, messages, hooks.onDead),
    lanes: createLanes(),
  };
  const advanceThread = createThreadAdvancer(parts);
  const outboxLane = createLanes();
  let forgotAtMs = Number.NEGATIVE_INFINITY;

  function admit(stored: StoredMessage): void {
    if (messages.get(stored.message.id) !== undefined) return;
    const reason = "It is as old as messages that have been forgotten, and may have run already.";
    const isOld = messages.isForgotten(stored.message.sentAtMs);
    messages.save(isOld ? { ...stored, stage: { state: "dead" }, reason } : stored, clock.now());
  }

  async function sendAllDue(): Promise<void> {
    while (await outbox.sendNext());
  }

  async function flush(): Promise<void> {
    // The first may join a run that has already looked, and so missed what was just queued.
    await outboxLane.run("outbox", sendAllDue);
    await outboxLane.run("outbox", sendAllDue);
  }

  function forgetOld(): void {
    const nowMs = clock.now();
    if (Math.abs(nowMs - forgotAtMs) < HOUR_MS) return;
    messages.forgetEndedBefore(nowMs - MESSAGE_LIFE_MS);
    outbox.forgetEndedBefore(nowMs - MESSAGE_LIFE_MS);
    database.transaction(() => {
      hooks.forgetIdleSince(nowMs - IDLE_THREAD_LIFE_MS);
      createApprovals({ name: settings.channel, database, clock }).forgetOldRequests();
    });
    forgotAtMs = nowMs;
  }

  async function advance(): Promise<void> {
    const busy = new Set([...messages.threadsWith("admitted"), ...threads.threadsHoldingClients()]);
    // Each thread's reply goes out as soon as it is ready, however slow another thread is.
    const runs = [...busy].map((thread) =>
      parts.lanes.run(thread, () => advanceThread(thread)).then(flush),
    );
    await allEnded([flush(), ...runs]);
    forgetOld();
  }

  return {
    ...parts,
    admit,
    advance,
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
      return { state: "dead", reason };
    case "answered": {
      const reply = outbox.progress(stage.replyKey);
      if (reply.state === "waiting" || reply.state === "dead") return reply;
      return { ...reply, sessionId: stage.sessionId, promptId: stage.promptId };
    }
  }
}
