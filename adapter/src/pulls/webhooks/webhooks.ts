import { type Log, parseJson } from "@homeward/base";
import { verify } from "@octokit/webhooks-methods";
import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { isSameSecret } from "../../channels/webhook-port.ts";
import type { Forge, WebhookTarget } from "../forge/forge.ts";

/**
 * A body is held before its signature can be checked, so anyone can spend this on each connection.
 * GitHub allows itself 25 MB, but a delivery that is refused only leaves its news to the next poll.
 */
const MAX_BODY_BYTES = 1024 * 1024;

const SIGNATURE_HEADER = "X-Hub-Signature-256";

interface WebhookOptions {
  forge: Pick<Forge, "name" | "webhooks">;
  secret: string;
  log: Log;
  look(target: WebhookTarget): void;
}

/**
 * A delivery only says where to look, and nothing in it is stored or shown to an agent. So one
 * that is repeated, late or lost changes nothing.
 */
export function createWebhookApp({ forge, secret, log, look }: WebhookOptions): Hono {
  const { secretHeader } = forge.webhooks;
  const proofHeader = secretHeader ?? SIGNATURE_HEADER;
  const unsigned = `The ${proofHeader} header is missing or wrong. Give the webhook the same secret as webhookSecret.`;
  let warned = false;

  function refuseUnsigned(c: Context): Response {
    // Once only, because anyone who finds the address could fill the log.
    if (!warned) log.warn({ problem: unsigned }, "A webhook delivery was refused");
    warned = true;
    return c.text(unsigned, 401);
  }

  async function receive(c: Context): Promise<Response> {
    const proof = c.req.header(proofHeader);
    if (!proof) return refuseUnsigned(c);
    const body = await c.req.text();
    const isProven = secretHeader
      ? isSameSecret(proof, secret)
      : body !== "" && (await verify(secret, body, proof));
    if (!isProven) return refuseUnsigned(c);

    const event = c.req.header(forge.webhooks.eventHeader) ?? "";
    const shape = forge.webhooks.targets.get(event);
    if (shape === undefined) return c.text("Accepted. Homeward has no use for this event.", 202);
    const targets = shape.safeParse(parsePayload(body, c.req.header("content-type")));
    if (!targets.success) return c.text(`The body is not the JSON of a ${event} event.`, 400);
    for (const target of targets.data) look(target);
    return c.text("Accepted.", 202);
  }

  const limit = bodyLimit({
    maxSize: MAX_BODY_BYTES,
    onError: (c) => c.text("The body is over 1 MiB. The next poll finds what it told of.", 413),
  });
  return new Hono()
    .post("*", limit, receive)
    .notFound((c) =>
      c.text(`This port takes only ${forge.name}'s webhook deliveries, by POST.`, 404),
    )
    .onError((error, c) => {
      log.warn({ error: error.message }, "A webhook delivery failed; the next poll covers it");
      return c.text("The delivery could not be handled.", 500);
    });
}

/** A new webhook's default content type is a form, with the JSON in its `payload` field. */
function parsePayload(body: string, contentType = ""): unknown {
  const isForm = contentType.toLowerCase().startsWith("application/x-www-form-urlencoded");
  return parseJson(isForm ? (new URLSearchParams(body).get("payload") ?? "") : body);
}
