import { createBoundSessions, DaemonError } from "@homeward/sdk";
import { effect, type Signal, signal } from "@preact/signals";
import { clientOptions } from "../daemon/client.ts";
import { token } from "../daemon/sign-in.ts";

/** What is typed and not yet admitted. This browser keeps it until then, or until sign-out. */
interface Draft {
  text: Signal<string>;
  /** The last request, if it may have landed. Making that request again repeats its key. */
  unclear: Signal<{ request: string; key: string } | undefined>;
  isSending: Signal<boolean>;
  error: Signal<Error | undefined>;
}

const STORED_AS = "homeward.draft.";

const drafts = new Map<string, Draft>();

effect(() => {
  if (token.value !== "") return;
  drafts.clear();
  for (const key of Object.keys(localStorage)) if (key.startsWith(STORED_AS)) keep(key, "");
});

/** `name` is a session's id, or a dialog's name. */
export function draftOf(name: string): Draft {
  const draft = drafts.get(name) ?? restore(name);
  drafts.set(name, draft);
  return draft;
}

/** It is kept before the request is made, since a reload can lose the answer too. */
export function keyFor({ unclear }: Draft, request: string): string {
  // `randomUUID` is missing on plain http, which is how a phone reaches a laptop.
  const fresh = `page:${crypto.getRandomValues(new Uint32Array(4)).join("-")}`;
  const key = unclear.value?.request === request ? unclear.value.key : fresh;
  unclear.value = { request, key };
  return key;
}

export function clearDraft({ text, unclear }: Draft): void {
  text.value = "";
  unclear.value = undefined;
}

/** Wakes the session if it must. With no relay credential, the prompt counts as the user's own. */
export async function sendDraft(sessionId: string, cwd: string): Promise<void> {
  const draft = draftOf(sessionId);
  const text = draft.text.value.trim();
  if (text === "" || draft.isSending.value) return;

  draft.isSending.value = true;
  draft.error.value = undefined;
  const { deliverPrompt } = createBoundSessions(clientOptions());
  const result = await deliverPrompt(sessionId, text, keyFor(draft, text), { cwd });
  draft.isSending.value = false;

  if (result.outcome === "delivered") clearDraft(draft);
  else draft.error.value = new DaemonError(result.message, result);
}

function restore(name: string): Draft {
  const key = STORED_AS + name;
  const kept = JSON.parse(localStorage.getItem(key) ?? "{}");
  const draft: Draft = {
    text: signal(kept.text ?? ""),
    unclear: signal(kept.unclear),
    isSending: signal(false),
    error: signal<Error>(),
  };
  drafts.set(name, draft);
  effect(() => {
    const now = { text: draft.text.value, unclear: draft.unclear.value };
    // An answer can come after sign-out, and must not store its draft again.
    if (drafts.get(name) === draft) keep(key, now.text && JSON.stringify(now));
  });
  return draft;
}

function keep(key: string, json: string): void {
  localStorage.removeItem(key);
  try {
    if (json !== "") localStorage.setItem(key, json);
  } catch {
    // The browser has no room. The draft lasts as long as the page.
  }
}
