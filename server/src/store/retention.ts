import type { Clock, Log } from "@homeward/base";
import { RETENTION_SWEEP_MS, TOOL_CALL_RETENTION_MS, TRANSCRIPT_RETENTION_MS } from "../limits.ts";
import { logFailure } from "../promises.ts";
import type { Store } from "./store.ts";

/**
 * Forgets old transcripts, ended turns and tool calls. Keys, bindings and pending turns are never
 * forgotten, so no clock, however wrong, lets a prompt land twice or go missing. Returns a stop.
 */
export function startRetention(store: Store, clock: Clock, log: Log): () => void {
  let cancel = clock.after(RETENTION_SWEEP_MS, sweep);

  function sweep(): void {
    cancel = clock.after(RETENTION_SWEEP_MS, sweep);
    const now = clock.now();
    logFailure(log, "Old records could not be removed", () =>
      store.transaction(() => {
        store.transcript.forgetBefore(now - TRANSCRIPT_RETENTION_MS);
        store.turns.forgetEndedBefore(now - TRANSCRIPT_RETENTION_MS);
        store.toolCalls.forgetEndedBefore(now - TOOL_CALL_RETENTION_MS);
      }),
    );
  }

  return () => cancel();
}
