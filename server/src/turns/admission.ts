import type { PromptRequestSchema, SettlementSchema } from "@homeward/openapi";
import type { z } from "zod";
import type { Core } from "../core.ts";
import { Refusal, shuttingDown } from "../refusal.ts";
import { isSecret } from "../secret.ts";
import { clientNotAttached, hearClient } from "../sessions/clients.ts";
import { sessionNotLive, titleOf } from "../sessions/session.ts";
import type { Admission } from "./key-store.ts";
import { textOf } from "./turn.ts";
import { advanceQueue } from "./turn-queue.ts";

interface Prompt extends z.infer<typeof PromptRequestSchema> {
  sessionId: string;
  clientId: string | undefined;
}

/** Resolves only once the key, the prompt and its place in the queue are on disk. */
export async function admitPrompt(core: Core, prompt: Prompt): Promise<Admission> {
  const admission = await core.groupCommit(() => admit(core, prompt));
  if (admission instanceof Refusal) throw admission;
  const live = core.live.get(prompt.sessionId);
  // Starting the turn is a commit of its own, which the 202 should not wait for.
  if (live !== undefined) core.defer(() => advanceQueue(core, live));
  return admission;
}

/** Runs inside the transaction, so no check can go stale before the commit. */
function admit(core: Core, prompt: Prompt): Admission | Refusal {
  const { sessionId, clientId, idempotencyKey: key } = prompt;
  if (core.stopping) return shuttingDown();
  const earlier = key === undefined ? undefined : core.keys.find(sessionId, key);
  if (earlier !== undefined) return earlier === "voided" ? keyVoided() : earlier;

  const queue = core.live.has(sessionId) ? core.turns.queueState(sessionId) : undefined;
  if (queue === undefined) return sessionNotLive();
  if (clientId !== undefined && !hearClient(core, sessionId, clientId)) return clientNotAttached();
  if (queue.pendingTurns >= core.maxPendingTurns) return queueFull(queue.pendingTurns);

  const admission = { promptId: newPromptId(core), lastEventId: queue.lastEventId };
  const relayed = isRelayed(prompt._meta, core.relayCredential);
  const texts = prompt.prompt.map((block) => block.text);
  const text = textOf({ texts });
  core.turns.add({ id: admission.promptId, sessionId, texts, relayed });
  core.transcript.append(sessionId, "turn_admitted", { text, relayed }, admission.promptId);
  if (key !== undefined) core.keys.add(sessionId, key, admission);
  if (!relayed) core.sessions.notePrompt(sessionId);
  if (queue.title === "") core.sessions.setTitle(sessionId, titleOf(text));
  return admission;
}

/** Ids that sort by time share a page of the index, so a group's commit writes one and not one each. */
function newPromptId(core: Core): string {
  return `${core.clock.now().toString(36)}-${core.newId()}`;
}

/** Nothing else of `_meta` is kept, so the credential reaches neither the disk nor the agent. */
function isRelayed(meta: Prompt["_meta"], relayCredential: string): boolean {
  return (
    meta?.["qwen.channel.prompt"] === true &&
    meta["qwen.daemon.channelBoundRelay"] === true &&
    isSecret(meta["qwen.daemon.channelPromptAuthorization"], relayCredential)
  );
}

export function settleKey(
  core: Core,
  sessionId: string,
  key: string,
): z.infer<typeof SettlementSchema> {
  core.sessions.require(sessionId);
  const use = core.keys.find(sessionId, key);
  if (use === undefined) core.keys.add(sessionId, key, "voided");
  if (use === undefined || use === "voided") return { outcome: "voided" };
  return { outcome: "admitted", promptId: use.promptId };
}

function keyVoided(): Refusal {
  const message = "This key was settled before its prompt arrived, and is void. Use a new key.";
  return new Refusal("idempotency_key_voided", message);
}

function queueFull(pendingTurns: number): Refusal {
  const message = `This session's queue is full (${pendingTurns} pending). Try again when a turn has ended.`;
  return new Refusal("prompt_queue_full", message);
}
