import { classifyFailure, type Failure } from "../classify-failure.ts";
import type { Client, Schemas } from "../client.ts";
import { DaemonError, malformedAnswer, wasNeverSent } from "../daemon-error.ts";
import { unwrap } from "../unwrap.ts";
import type { Catalog } from "./catalog.ts";

const NOT_FOUND = 404;
const DETACH_ATTEMPTS = 2;

/** With one of these a 503 is the daemon's own word that it queued nothing. A proxy's is not. */
const REFUSING_CODES = new Set([
  "prompt_queue_full",
  "workspace_runtime_unavailable",
  "storage_unavailable",
  "shutting_down",
]);

export type DeliveryResult =
  | { outcome: "delivered"; promptId: string }
  | (Failure & {
      /** The prompt got no clear answer. Repeat or settle its key before you try another session. */
      mayHaveLanded: boolean;
    });

interface Delivery {
  sessionId: string;
  body: Schemas["PromptRequest"];
  cwd: string | undefined;
}

export async function deliverPrompt(
  client: Client,
  catalog: Catalog,
  delivery: Delivery,
): Promise<DeliveryResult> {
  const first = await postPrompt(client, delivery);
  const mayBeDormant = first.outcome !== "delivered" && first.status === NOT_FOUND;
  const result = mayBeDormant ? await wakeAndPost(client, catalog, delivery) : first;
  // Kept under a lasting partial snapshot, a wrong directory would doom every later resume.
  if (result.outcome === "gone" || ("code" in result && result.code === "workspace_mismatch")) {
    catalog.forgetCwd(delivery.sessionId);
  }
  return result;
}

async function wakeAndPost(
  client: Client,
  catalog: Catalog,
  delivery: Delivery,
): Promise<DeliveryResult> {
  const { sessionId } = delivery;
  let cwd: string | undefined;
  try {
    cwd = delivery.cwd ?? (await catalog.findCwd(sessionId));
  } catch (error) {
    // Whatever kept the list from us, it is no evidence about this session.
    return { ...classifyFailure(error), outcome: "unavailable", mayHaveLanded: false };
  }

  let clientId: string;
  try {
    clientId = await resume(client, sessionId, cwd);
  } catch (error) {
    return { ...classifyFailure(error), mayHaveLanded: false };
  }

  const second = await postPrompt(client, delivery);
  await detach(client, sessionId, clientId);
  // The session has just been woken, so it exists. If it has gone since, the next resume will tell.
  const closedMeanwhile = second.outcome !== "delivered" && second.status === NOT_FOUND;
  return closedMeanwhile ? { ...second, outcome: "unavailable" } : second;
}

async function postPrompt(client: Client, { sessionId, body }: Delivery): Promise<DeliveryResult> {
  try {
    const params = { path: { id: sessionId } };
    const { promptId } = await unwrap(client.POST("/session/{id}/prompt", { params, body }));
    if (typeof promptId !== "string" || promptId === "")
      throw malformedAnswer("it has no promptId");
    return { outcome: "delivered", promptId };
  } catch (error) {
    return { ...classifyFailure(error), mayHaveLanded: mayHaveLanded(error) };
  }
}

function mayHaveLanded(error: unknown): boolean {
  if (!(error instanceof DaemonError)) return false;
  if (error.status === undefined) return !wasNeverSent(error);
  if (error.status === 503) return !REFUSING_CODES.has(error.code ?? "");
  return error.status >= 500;
}

async function resume(client: Client, id: string, cwd: string | undefined): Promise<string> {
  const request = { params: { path: { id } }, body: cwd === undefined ? {} : { cwd } };
  const { clientId } = await unwrap(client.POST("/session/{id}/resume", request));
  if (typeof clientId !== "string" || clientId === "") throw malformedAnswer("it has no clientId");
  return clientId;
}

/** A client left attached keeps an agent running until it expires, but the delivery stands. */
async function detach(client: Client, id: string, clientId: string): Promise<void> {
  const params = { path: { id }, header: { "X-Qwen-Client-Id": clientId } };
  for (let attempt = 1; attempt <= DETACH_ATTEMPTS; attempt++) {
    try {
      await unwrap(client.POST("/session/{id}/detach", { params }));
      return;
    } catch (error) {
      const { outcome, retryAfterMs } = classifyFailure(error);
      if (outcome !== "unavailable" || retryAfterMs !== undefined) return;
    }
  }
}
