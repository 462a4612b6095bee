import { type Client, type ClientOptions, createClient } from "@homeward/sdk";
import { optionsWith, token } from "./sign-in.ts";

/** A poll that hangs would freeze the page, so it gives up much sooner than an action does. */
const POLL_TIMEOUT_MS = 10_000;
const PATIENT_TIMEOUT_MS = 3_600_000;

export function clientOptions(): ClientOptions {
  return optionsWith(token.peek());
}

export function client(): Client {
  return createClient(clientOptions());
}

/** For work that the daemon bounds itself, and that takes minutes: a push, or a worktree's set-up. */
export function patientClient(): Client {
  return createClient({ ...clientOptions(), timeoutMs: PATIENT_TIMEOUT_MS });
}

export function pollingClient(): Client {
  return createClient({ ...clientOptions(), timeoutMs: POLL_TIMEOUT_MS });
}
