import { keyOf } from "../store/binding.ts";
import type { Store } from "../store/store.ts";
import { firstNamed, type Turn, textOf } from "../store/turn.ts";
import type { LiveSessions } from "./live-sessions.ts";
import type { TurnQueue } from "./queue.ts";
import { recordEnd } from "./record-turn.ts";

/** Takes turns out of a queue before they run. */
export interface Withdrawals {
  /** The turns that can still be withdrawn, oldest first. */
  list(sessionId: string): Turn[];
  /** Returns those that were withdrawn. */
  withdraw(sessionId: string, promptIds: readonly string[]): Turn[];
  /** Unbinds a pull request, and withdraws what was relayed about it. */
  unbind(sessionId: string, url: string): void;
}

export function createWithdrawals(
  store: Store,
  lives: LiveSessions,
  queue: TurnQueue,
): Withdrawals {
  function list(sessionId: string): Turn[] {
    const { agentSessionId } = store.sessions.require(sessionId);
    // A terminal may have acted on the one already, and the other has ended but for the disk.
    const handedOver = store.terminals.find(agentSessionId)?.offer?.turnId;
    const ended = lives.get(sessionId)?.unrecorded?.turn.id;
    return store.turns
      .queued(sessionId)
      .filter(({ id, background }) => !background && id !== handedOver && id !== ended);
  }

  function end(turns: Turn[], error: string): void {
    for (const turn of turns)
      recordEnd(store, turn, { state: "cancelled", cause: "withdrawn", error });
  }

  function goOn(sessionId: string): void {
    const live = lives.get(sessionId);
    if (live !== undefined) queue.advance(live);
  }

  function withdraw(sessionId: string, promptIds: readonly string[]): Turn[] {
    const turns = list(sessionId).filter(({ id }) => promptIds.includes(id));
    store.writeBehind.commit(() => end(turns, "The turn was withdrawn."));
    goOn(sessionId);
    return turns;
  }

  function unbind(sessionId: string, url: string): void {
    const bindings = store.bindings.list(sessionId);
    const turns = list(sessionId).filter(
      (turn) => turn.relayed && firstNamed(bindings, textOf(turn))?.key === keyOf(url),
    );
    store.writeBehind.commit(() => {
      store.bindings.unbind(sessionId, url);
      end(turns, "The turn was withdrawn, as its pull request was unbound.");
    });
    if (turns.length > 0) goOn(sessionId);
  }

  return { list, withdraw, unbind };
}
