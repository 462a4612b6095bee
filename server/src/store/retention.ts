import type { Core } from "../core.ts";
import { RETENTION_SWEEP_MS, TOOL_CALL_RETENTION_MS, TRANSCRIPT_RETENTION_MS } from "../limits.ts";
import { logFailure } from "../log-failure.ts";

/**
 * Forgets old transcripts, ended turns and tool calls. Keys, bindings and pending turns are never
 * forgotten, so no clock, however wrong, lets a prompt land twice or go missing. Returns a stop.
 */
export function startRetention(core: Core): () => void {
  let cancel = core.clock.after(RETENTION_SWEEP_MS, sweep);

  function sweep(): void {
    cancel = core.clock.after(RETENTION_SWEEP_MS, sweep);
    const now = core.clock.now();
    logFailure(core.log, "Old records could not be removed", () =>
      core.database.transaction(() => {
        core.transcript.forgetBefore(now - TRANSCRIPT_RETENTION_MS);
        core.turns.forgetEndedBefore(now - TRANSCRIPT_RETENTION_MS);
        core.toolCalls.forgetEndedBefore(now - TOOL_CALL_RETENTION_MS);
      }),
    );
  }

  return () => cancel();
}
