import { DaemonError } from "./daemon-error.ts";
import type { Hold } from "./read-hold.ts";

/**
 * - `gone`: the session will never take a prompt. Try another.
 * - `queue-full`, `unavailable`: wait, and spend no attempt.
 * - `failed`: waiting is unlikely to help. Give up after a few attempts.
 */
export interface Failure {
  outcome: "gone" | "queue-full" | "unavailable" | "failed";
  message: string;
  status?: number;
  code?: string;
  retryAfterMs?: number;
  /** A person can mend this, even if the session is `gone`. */
  hold?: Hold;
}

/** The codes whose class is not their status's. */
const OUTCOME_BY_CODE = new Map<string, Failure["outcome"]>([
  ["400 workspace_mismatch", "unavailable"],
  ["409 session_archived", "gone"],
  ["409 worktree_session_superseded", "gone"],
  // These two are mended by a reset of the worktree, which no amount of waiting brings about.
  ["409 worktree_marker_missing", "gone"],
  ["409 worktree_reset_interrupted", "gone"],
  ["503 prompt_queue_full", "queue-full"],
]);

/**
 * Classes whatever a request threw. A 404 is `gone`, so on a route that serves only live sessions,
 * resume the session before you believe it.
 */
export function classifyFailure(error: unknown): Failure {
  if (!(error instanceof DaemonError)) {
    return { outcome: "failed", message: error instanceof Error ? error.message : String(error) };
  }
  const { message, status, code, retryAfterMs, hold } = error;
  return {
    outcome: OUTCOME_BY_CODE.get(`${status} ${code}`) ?? outcomeByStatus(error),
    message,
    ...(status !== undefined && { status }),
    ...(code !== undefined && { code }),
    ...(retryAfterMs !== undefined && { retryAfterMs }),
    ...(hold !== undefined && { hold }),
  };
}

function outcomeByStatus({ status, code }: DaemonError): Failure["outcome"] {
  if (status === undefined || status === 409 || status === 429 || status >= 500) {
    return "unavailable";
  }
  // With no code, a 404 comes from a proxy or a wrong address, and says nothing of the session.
  return status === 404 && code !== undefined ? "gone" : "failed";
}
