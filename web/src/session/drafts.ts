import { createBoundSessions, DaemonError } from "@homeward/sdk";
import { type Signal, signal } from "@preact/signals";
import { clientOptions } from "../daemon/client.ts";

/** What is typed for a session and not yet admitted. It outlives a visit to another view. */
interface Draft {
  text: Signal<string>;
  isSending: Signal<boolean>;
  error: Signal<Error | undefined>;
  /** The last send, if it may have landed. Sending that text again repeats its key. */
  unclear?: { text: string; key: string } | undefined;
}

const drafts = new Map<string, Draft>();

export function draftOf(sessionId: string): Draft {
  const draft = drafts.get(sessionId) ?? {
    text: signal(""),
    isSending: signal(false),
    error: signal<Error>(),
  };
  drafts.set(sessionId, draft);
  return draft;
}

/** Wakes the session if it must. With no relay credential, the prompt counts as the user's own. */
export async function sendDraft(sessionId: string, cwd: string): Promise<void> {
  const draft = draftOf(sessionId);
  const text = draft.text.value.trim();
  if (text === "" || draft.isSending.value) return;
  const key = draft.unclear?.text === text ? draft.unclear.key : newKey();

  draft.isSending.value = true;
  draft.error.value = undefined;
  const { deliverPrompt } = createBoundSessions(clientOptions());
  const result = await deliverPrompt(sessionId, text, key, { cwd });
  draft.isSending.value = false;

  if (result.outcome === "delivered") {
    draft.text.value = "";
    draft.unclear = undefined;
  } else {
    draft.error.value = new DaemonError(result.message, result);
    if (result.mayHaveLanded) draft.unclear = { text, key };
  }
}

/** `randomUUID` is missing on plain http, which is how a phone reaches a laptop. */
function newKey(): string {
  return `page:${crypto.getRandomValues(new Uint32Array(4)).join("-")}`;
}
