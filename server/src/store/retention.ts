import type { Clock, Database, Log } from "@homeward/base";
import {
  RETENTION_SLICE_ROWS,
  RETENTION_SWEEP_MS,
  TOOL_CALL_RETENTION_MS,
  TRANSCRIPT_RETENTION_MS,
} from "../limits.ts";
import { logFailure } from "../log-failure.ts";
import type { Store } from "./store.ts";

/**
 * Forgets old transcripts, ended turns and tool calls. Keys, bindings and pending turns are never
 * forgotten, so no clock, however wrong, lets a prompt land twice or go missing. Returns a stop.
 */
export function startRetention(
  { transcript, turns, toolCalls }: Store,
  database: Pick<Database, "shrink">,
  clock: Clock,
  log: Log,
): () => void {
  let cancel = clock.after(RETENTION_SWEEP_MS, sweep);

  /** True if there may be more. */
  function takeSlice(): boolean {
    const now = clock.now();
    const rows = RETENTION_SLICE_ROWS;
    return (
      transcript.forgetBefore(now - TRANSCRIPT_RETENTION_MS, rows) > 0 ||
      turns.forgetEndedBefore(now - TRANSCRIPT_RETENTION_MS, rows) > 0 ||
      toolCalls.forgetEndedBefore(now - TOOL_CALL_RETENTION_MS, rows) > 0 ||
      database.shrink()
    );
  }

  function sweep(): void {
    let hasMore = false;
    logFailure(log, "Old records could not be removed", () => {
      hasMore = takeSlice();
    });
    cancel = clock.after(hasMore ? 0 : RETENTION_SWEEP_MS, sweep);
  }

  return () => cancel();
}
