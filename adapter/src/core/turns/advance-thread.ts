import { SECOND_MS } from "@homeward/base";
import type { CoreParts } from "../core.ts";
import { isDue, type Patience } from "../patience.ts";
import { followTurn } from "./follow-turn.ts";
import { startTurn } from "./start-turn.ts";

const DETACH_RETRY_MS = 5 * SECOND_MS;

/** Runs a thread's messages in order, one turn at a time, as far as they go without waiting. */
export function createThreadAdvancer(core: CoreParts): (thread: string) => Promise<void> {
  const { context, daemons, messages, threads } = core;
  const detachWaits = new Map<string, Pick<Patience, "triedAtMs" | "notBeforeMs">>();

  async function runMessages(thread: string): Promise<void> {
    for (;;) {
      const [head] = messages.unfinished(thread);
      if (head === undefined || !isDue(head.patience, context.clock.now())) return;
      if (head.stage.state === "running") {
        await followTurn(core, head, head.stage);
        if (messages.get(head.message.id)?.stage.state === "running") return;
      } else {
        const route = threads.route(thread);
        await startTurn(core, head);
        const { stage } = messages.get(head.message.id) ?? head;
        const lostSession = route !== undefined && threads.route(thread) === undefined;
        if (stage.state !== "running" && stage.state !== "dead" && !lostSession) return;
      }
    }
  }

  /**
   * A daemon without `durable` forgets its turns when a session closes, so the newest client is
   * kept for as long as a turn may be in the session. The others would only pin it.
   */
  async function releaseClients(thread: string): Promise<void> {
    const nowMs = context.clock.now();
    if (!isDue(detachWaits.get(thread), nowMs)) return;
    detachWaits.delete(thread);
    const state = messages.unfinished(thread)[0]?.stage.state;
    const held = threads.held(thread);
    for (const client of state === "sending" || state === "running" ? held.slice(0, -1) : held) {
      const answer = await daemons.detach(client);
      if (answer.outcome === "unavailable") {
        const notBeforeMs = nowMs + (answer.retryAfterMs ?? DETACH_RETRY_MS);
        detachWaits.set(thread, { triedAtMs: nowMs, notBeforeMs });
        return;
      }
      threads.release(client);
    }
  }

  return async (thread) => {
    await runMessages(thread);
    await releaseClients(thread);
  };
}
