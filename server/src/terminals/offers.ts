import { hash } from "node:crypto";
import { type Clock, isoTime } from "@homeward/base";
import { type AgentQueue, DELIVERY_MARK } from "../agents/dialects/terminal/terminal-dialect.ts";
import { MAX_OFFER_BYTES, OFFER_EXPIRY_MS, OFFER_LOST_MS, TERMINAL_CLOSING_MS } from "../limits.ts";
import type { Machine } from "../machine/machine.ts";
import type { Store } from "../store/store.ts";
import type { Offer } from "../store/terminal-store.ts";
import { type Turn, type TurnEnd, textOf } from "../store/turn.ts";
import { GO_ON, type Step } from "../turns/queue.ts";
import { recordEnd, recordStart } from "../turns/record-turn.ts";
import { RESEND_NOTICE } from "../turns/running-turn.ts";
import { type BranchRule, branchReason, describeOffBranch, type OffBranch } from "./branch-rule.ts";
import { progressOf } from "./progress.ts";
import type { Waiters } from "./waiters.ts";
import { cannotWake, type Hosted, type TerminalWatch } from "./watch.ts";

/** All is as it should be, and there is nothing to tell the user. */
export const LOOK_AGAIN: Step = { next: "wait", reason: undefined };

const CLOSED_MID_TURN: TurnEnd = {
  state: "failed",
  cause: "no_output",
  error: "The terminal was closed before the model had answered.",
};

/**
 * A terminal's turn is offered, enters the conversation, and ends. The offer is stored before it is
 * handed over, and from then on only the agent's own transcript says how far it has come. So no
 * crash of the daemon, a hook or the terminal can have it sent twice, or counted and never sent.
 */
export interface Offers {
  /** Hands a queued turn to an open terminal, if that can take it now. */
  make(hosted: Hosted, turn: Turn): Promise<Step>;
  /** Takes the stored offer one step on. It is gone once its turn has ended, or can run elsewhere. */
  follow(hosted: Hosted, offer: Offer): Promise<Step>;
}

interface OffersOptions {
  store: Store;
  waiters: Waiters;
  watch: TerminalWatch;
  rule: BranchRule;
  machine: Machine;
  clock: Clock;
}

export function createOffers(options: OffersOptions): Offers {
  const { store, waiters, watch, rule, machine, clock } = options;
  const startedAt = clock.now();
  const lastHandedAt = new Map<string, number>();

  function queueOf({ session, terminal, dialect: { wake } }: Hosted): AgentQueue | undefined {
    if (wake?.by !== "queue") return undefined;
    return wake.queue(machine.programs, machine.agentEnv(session.agent), terminal.conversationId);
  }

  /** Nothing was reported, and nobody ended the turn, while we looked. */
  function isUnchanged({ terminal }: Hosted, turn: Turn): boolean {
    const now = store.terminals.find(terminal.conversationId);
    const isSame = now?.reportedAt === terminal.reportedAt && now.state === terminal.state;
    return isSame && store.turns.find(turn.sessionId, turn.id)?.state === turn.state;
  }

  async function make(hosted: Hosted, turn: Turn): Promise<Step> {
    const { session, terminal, dialect } = hosted;
    const { conversationId, transcriptPath, pid } = terminal;
    const { wake } = dialect;
    const waitUntilQuit = (why: string): Step => ({
      next: "wait",
      reason: cannotWake(hosted, why),
    });
    if (wake === undefined) return waitUntilQuit("cannot be woken in place");
    const off = turn.relayed ? await rule.check(session, terminal, turn) : undefined;
    if (off && !off.isReleased) return { next: "wait", reason: branchReason(off, session.id) };
    const stamp =
      transcriptPath === undefined ? undefined : await machine.files.stamp(transcriptPath);
    if (stamp === undefined)
      return waitUntilQuit("keeps no transcript to show that an event arrived");
    if (await watch.isBusy(hosted)) return LOOK_AGAIN;
    if (!isUnchanged(hosted, turn)) return GO_ON;

    const id = hash("sha1", `${turn.id} ${turn.attempts}`).slice(0, 16);
    const text = textToHand(id, turn, off);
    if (Buffer.byteLength(text) > MAX_OFFER_BYTES)
      return waitUntilQuit("cannot take a prompt this long");
    const at = clock.now();
    const gapMs = wake.by === "exit" ? wake.gapMs : 0;
    if (Math.abs(at - (lastHandedAt.get(conversationId) ?? 0)) < gapMs) return LOOK_AGAIN;
    if (wake.by !== "queue" && !waiters.has(terminal)) {
      if (at < Math.max(startedAt, terminal.reportedAt) + OFFER_LOST_MS) return LOOK_AGAIN;
      const reason = `No hook is listening in ${dialect.title}. Events wait until you send a message there, or quit it. If that recurs, run homeward doctor.`;
      return { next: "wait", reason };
    }

    const fromByte = terminal.offer?.fromByte ?? stamp.sizeBytes;
    const offer = { id, sessionId: session.id, turnId: turn.id, at, pid, fromByte };
    store.terminals.update(conversationId, { offer });
    lastHandedAt.set(conversationId, at);
    const quoted = wake.by === "exit" ? wake.quote(text) : text;
    waiters.hand(terminal, { id, text: quoted, expiresAt: isoTime(at + OFFER_EXPIRY_MS) });
    const refusal = await queueOf(hosted)?.add(text);
    if (refusal === undefined) return LOOK_AGAIN;
    store.terminals.update(conversationId, { offer: undefined });
    return waitUntilQuit(`did not take the event (${refusal})`);
  }

  async function follow(hosted: Hosted, offer: Offer): Promise<Step> {
    const { terminal, dialect } = hosted;
    const now = clock.now();
    const mark = DELIVERY_MARK + offer.id;
    const queue = queueOf(hosted);
    const isLate = Math.abs(now - offer.at) >= OFFER_LOST_MS;
    const turn = store.turns.find(offer.sessionId, offer.turnId);
    if (turn?.state !== "queued" && turn?.state !== "running") {
      await queue?.takeBack(mark);
      return forget(hosted);
    }

    const isGone = await hasLeft(hosted, offer);
    if (isGone && Math.abs(now - terminal.reportedAt) < TERMINAL_CLOSING_MS) return LOOK_AGAIN;
    const isQuiet = isLate && Math.abs(now - terminal.reportedAt) >= OFFER_LOST_MS;
    // A text moves from the queue to the transcript, so they are looked at in that order. And the
    // command that queues it can outlive a daemon that was killed, so that is given its time.
    if (isGone && isLate && turn.state === "queued") await queue?.takeBack(mark);
    const hasStopped = isGone || (terminal.state === "idle" && terminal.reportedAt > offer.at);
    const entries = await watch.readEntries(hosted, offer.fromByte);
    const isReopened = isGone && offer.pid !== undefined && offer.pid !== terminal.pid;
    const progress = progressOf(entries, { mark, dialect, hasStopped, isReopened, now });
    if (!isUnchanged(hosted, turn)) return GO_ON;

    if (progress.stage === "ended") return finish(hosted, turn, progress.end);
    if (progress.stage === "entered" || turn.state === "running") {
      if (isGone) return finish(hosted, turn, CLOSED_MID_TURN);
      if (turn.state === "queued") store.writeBehind.commit(() => recordStart(store, turn));
      const reason = `Its turn in ${dialect.title} has gone silent. It may be waiting for you there.`;
      return (await watch.isSilent(terminal)) ? { next: "wait", reason } : LOOK_AGAIN;
    }
    if (isGone) return queue === undefined || isLate ? forget(hosted) : LOOK_AGAIN;
    if (!isQuiet || (await watch.isBusy(hosted))) return LOOK_AGAIN;
    if (queue === undefined && progress.stage === "absent") return make(hosted, turn);
    if (queue !== undefined && !(await mayBePaused(hosted))) {
      // Then nobody reads the queue. If that is wrong, the agent refuses our wake.
      if (isUnchanged(hosted, turn))
        store.terminals.update(terminal.conversationId, { state: "closed" });
      return GO_ON;
    }
    const reason = `An event waits in ${dialect.title}'s own queue. It runs after your next message there.`;
    return { next: "wait", reason };
  }

  /** Only Esc pauses a queue. But nothing shows the end of a process that no hook has named. */
  async function mayBePaused(hosted: Hosted): Promise<boolean> {
    if (hosted.terminal.pid === undefined && (await watch.isSilent(hosted.terminal))) return false;
    return watch.wasInterrupted(hosted);
  }

  /** The process that was handed the offer has let go of the conversation. */
  async function hasLeft({ terminal }: Hosted, { pid, at }: Offer): Promise<boolean> {
    if (terminal.state === "closed") return true;
    if (pid === undefined || pid === terminal.pid) return false;
    return !terminal.others.some((other) => other.pid === pid) || !(await watch.isRunning(pid, at));
  }

  function forget({ terminal }: Hosted): Step {
    store.terminals.update(terminal.conversationId, { offer: undefined });
    return GO_ON;
  }

  function finish({ terminal }: Hosted, turn: Turn, end: TurnEnd): Step {
    store.writeBehind.commit(() => {
      const started = turn.state === "queued" ? recordStart(store, turn) : turn;
      if ("resultText" in end && end.resultText) {
        const content = { type: "text", text: end.resultText };
        const update = { sessionUpdate: "agent_message_chunk", content };
        store.transcript.append(turn.sessionId, "session_update", { update }, turn.id);
      }
      recordEnd(store, started, end);
      store.terminals.update(terminal.conversationId, { offer: undefined });
    });
    return GO_ON;
  }

  return { make, follow };
}

/** Some agents can show it only as the user's own message, so the text says whose it is. */
function textToHand(id: string, turn: Turn, off: OffBranch | undefined): string {
  const origin = turn.relayed
    ? "Homeward relays this from a pull request. The user did not type it."
    : "The user sent this through Homeward.";
  const warning = off ? ` ${describeOffBranch(off)} The user has chosen to hear of it here.` : "";
  const notice = turn.attempts > 0 ? RESEND_NOTICE : "";
  return `${DELIVERY_MARK}${id}: ${origin}${warning}]\n\n${notice}${textOf(turn)}`;
}
