import { describeError } from "@homeward/base";
import type { HoldSchema } from "@homeward/openapi";
import type { z } from "zod";

interface Answer {
  status: 400 | 401 | 403 | 404 | 409 | 413 | 503;
  /** The same request can succeed later. */
  reversible?: true;
}

const ANSWERS = {
  invalid_request: { status: 400 },
  invalid_client_id: { status: 400 },
  invalid_metadata: { status: 400 },
  invalid_option_id: { status: 400 },
  workspace_mismatch: { status: 400 },
  agent_not_found: { status: 400 },
  agent_unsupported: { status: 400 },
  worktree_failed: { status: 400 },
  unauthorized: { status: 401 },
  host_not_allowed: { status: 403 },
  origin_not_allowed: { status: 403 },
  untrusted_workspace: { status: 403 },
  route_not_found: { status: 404 },
  session_not_found: { status: 404 },
  workspace_not_found: { status: 404 },
  prompt_not_found: { status: 404 },
  permission_not_found: { status: 404 },
  history_kept: { status: 409 },
  no_conversation: { status: 409 },
  workspace_in_use: { status: 409 },
  session_archived: { status: 409 },
  worktree_marker_missing: { status: 409 },
  idempotency_key_voided: { status: 409 },
  gh_unavailable: { status: 409 },
  file_not_written: { status: 409 },
  file_not_shareable: { status: 409 },
  shell_disabled: { status: 409 },
  pr_not_found: { status: 409 },
  pr_not_created: { status: 409 },
  working_directory_missing: { status: 409, reversible: true },
  session_busy: { status: 409, reversible: true },
  body_too_large: { status: 413 },
  prompt_queue_full: { status: 503, reversible: true },
  session_limit_exceeded: { status: 503, reversible: true },
  agent_unavailable: { status: 503, reversible: true },
  workspace_runtime_unavailable: { status: 503, reversible: true },
  storage_unavailable: { status: 503, reversible: true },
  shutting_down: { status: 503, reversible: true },
} satisfies Record<string, Answer>;

export type RefusalCode = keyof typeof ANSWERS;

/** An expected failure, under one of the contract's codes. Its message is shown to the caller. */
export class Refusal extends Error {
  readonly code: RefusalCode;
  readonly status: Answer["status"];
  readonly reversible: boolean;
  readonly hold: z.infer<typeof HoldSchema> | undefined;

  constructor(code: RefusalCode, message: string, hold?: Refusal["hold"]) {
    super(message);
    this.hold = hold;
    const answer: Answer = ANSWERS[code];
    this.code = code;
    this.status = answer.status;
    this.reversible = answer.reversible ?? false;
  }
}

export function shuttingDown(): Refusal {
  return new Refusal("shutting_down", "The daemon is stopping. Try again once it is back.");
}

export function storageRefusal(error: unknown): Refusal {
  const cause = describeError(error);
  const advice = /malformed|not a database/.test(cause)
    ? "It is damaged. Stop the daemon, and restore the file from a backup or move it away."
    : "Check that its home folder is writable and that the disk has room, then try again.";
  return new Refusal(
    "storage_unavailable",
    `The daemon cannot use its database (${cause}), so nothing was stored. ${advice}`,
  );
}
