import { type Schemas, unwrap } from "@homeward/sdk";
import { client, patientClient } from "../daemon/client.ts";
import { clearDraft, draftOf, keyFor, sendDraft } from "./drafts.ts";

/** The name of the draft that has no session yet. */
export const NEW_SESSION = "new";
const ABOUT_LENGTH = 200;
const CONFLICT = 409;

export type StartChoices = Pick<Schemas["CreateSessionRequest"], "cwd" | "trust" | "agent"> & {
  inWorktree: boolean;
};

/** Starts a session with that draft, and returns its id. Once `cancelled` aborts, none is left. */
export async function startSession(choices: StartChoices, cancelled: AbortSignal): Promise<string> {
  const draft = draftOf(NEW_SESSION);
  const prompt = draft.text.value.trim();
  const { inWorktree, ...place } = choices;
  const request = JSON.stringify(choices);
  if (draft.unclear.value?.request !== request) await abandonStart();
  const idempotencyKey = keyFor(draft, request);
  const body = {
    ...place,
    ...(inWorktree && { worktree: { about: prompt.slice(0, ABOUT_LENGTH) } }),
    sessionScope: "thread",
    idempotencyKey,
  } as const;
  const call = patientClient().POST("/session", { body, signal: cancelled });
  // The key's session may have been archived since, and would be refused for ever.
  if ((await call).response.status === CONFLICT) draft.unclear.value = undefined;
  const { sessionId, clientId, workspaceCwd } = await unwrap(call);

  // The session exists now. If its prompt is refused, that waits in its box, with the reason.
  draftOf(sessionId).text.value = prompt;
  clearDraft(draft);
  await sendDraft(sessionId, workspaceCwd);
  if (cancelled.aborted) {
    clearDraft(draftOf(sessionId));
    draft.text.value ||= prompt;
    await client().POST("/sessions/delete", { body: { sessionIds: [sessionId] } });
    await client().POST("/sessions/abandon", { body: { idempotencyKey } });
    cancelled.throwIfAborted();
  }
  const params = { path: { id: sessionId }, header: { "X-Qwen-Client-Id": clientId } };
  // A client that cannot be detached expires by itself.
  client()
    .POST("/session/{id}/detach", { params })
    .catch(() => {});
  return sessionId;
}

/** A start whose answer never came may have made a session. If this fails too, its key is kept. */
export async function abandonStart(): Promise<void> {
  const { unclear } = draftOf(NEW_SESSION);
  const lost = unclear.value;
  if (lost === undefined) return;
  await unwrap(client().POST("/sessions/abandon", { body: { idempotencyKey: lost.key } }));
  if (unclear.value === lost) unclear.value = undefined;
}
