import type { Clock } from "@homeward/base";
import type { SettlementSchema } from "@homeward/openapi";
import type { z } from "zod";
import { Refusal, shuttingDown } from "../refusal.ts";
import type { Admission } from "../store/key-store.ts";
import { sessionNotLive, titleOf } from "../store/session.ts";
import type { Store } from "../store/store.ts";
import { textOf } from "../store/turn.ts";
import { type Clients, clientNotAttached } from "./clients.ts";
import type { LiveSessions } from "./live-sessions.ts";
import type { TurnQueue } from "./queue.ts";

interface Prompt {
  sessionId: string;
  clientId: string | undefined;
  key: string | undefined;
  coveredKeys: string[];
  texts: string[];
  relayed: boolean;
}

export interface Admissions {
  /** Resolves only once the key, the prompt and its place in the queue are on disk. */
  admit(prompt: Prompt): Promise<Admission>;
  /** Says whether the key's prompt was admitted, and if not, sees to it that it never is. */
  settle(sessionId: string, key: string): z.infer<typeof SettlementSchema>;
}

interface AdmissionsOptions {
  store: Store;
  lives: LiveSessions;
  clients: Clients;
  queue: TurnQueue;
  maxPendingTurns: number;
  clock: Clock;
  newId: () => string;
  defer: (work: () => void) => void;
  stopping: AbortSignal;
}

export function createAdmissions(options: AdmissionsOptions): Admissions {
  const { store, lives, clients, queue, maxPendingTurns, clock, newId, defer, stopping } = options;

  async function admit(prompt: Prompt): Promise<Admission> {
    const admission = await store.groupCommit(() => accept(prompt));
    if (admission instanceof Refusal) throw admission;
    const live = lives.get(prompt.sessionId);
    // Starting the turn is a commit of its own, which the 202 should not wait for.
    if (live !== undefined) defer(() => queue.advance(live));
    return admission;
  }

  /** Runs inside the transaction, so no check can go stale before the commit. */
  function accept(prompt: Prompt): Admission | Refusal {
    const { sessionId, clientId, key, texts, relayed } = prompt;
    if (stopping.aborted) return shuttingDown();
    const earlier = key === undefined ? undefined : store.keys.find(sessionId, key);
    if (earlier !== undefined) return earlier === "voided" ? keyVoided() : earlier;

    const state = lives.has(sessionId) ? store.turns.queueState(sessionId) : undefined;
    if (state === undefined) return sessionNotLive();
    if (clientId !== undefined && !clients.hear(sessionId, clientId)) return clientNotAttached();
    // Relayed turns can be held for days, so they take none of a typed prompt's room.
    const isFull =
      state.pendingTurns >= maxPendingTurns &&
      (relayed || store.turns.countTyped(sessionId) >= maxPendingTurns);
    if (isFull) return queueFull(state.pendingTurns);

    const admission = { promptId: newPromptId(), lastEventId: state.lastEventId };
    const text = textOf({ texts });
    store.turns.add({ id: admission.promptId, sessionId, texts, relayed });
    store.transcript.append(sessionId, "turn_admitted", { text, relayed }, admission.promptId);
    if (key !== undefined) store.keys.add(sessionId, key, admission);
    for (const covered of prompt.coveredKeys) store.keys.add(sessionId, covered, admission);
    if (!relayed) store.sessions.notePrompt(sessionId);
    if (state.title === "") store.sessions.setTitle(sessionId, titleOf(text));
    return admission;
  }

  /** Ids that sort by time share a page of the index, so a group's commit writes one and not one each. */
  function newPromptId(): string {
    return `${clock.now().toString(36)}-${newId()}`;
  }

  function settle(sessionId: string, key: string): z.infer<typeof SettlementSchema> {
    store.sessions.require(sessionId);
    const use = store.keys.find(sessionId, key);
    if (use === undefined) store.keys.add(sessionId, key, "voided");
    if (use === undefined || use === "voided") return { outcome: "voided" };
    return { outcome: "admitted", promptId: use.promptId };
  }

  return { admit, settle };
}

function keyVoided(): Refusal {
  const message = "This key was settled before its prompt arrived, and is void. Use a new key.";
  return new Refusal("idempotency_key_voided", message);
}

function queueFull(pendingTurns: number): Refusal {
  const message = `This session's queue is full (${pendingTurns} pending). Try again when a turn has ended.`;
  return new Refusal("prompt_queue_full", message);
}
