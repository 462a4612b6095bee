import { hash } from "node:crypto";
import { describeError, type Log, parseJson } from "@homeward/base";
import { AESCipher } from "@larksuiteoapi/node-sdk";
import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { z } from "zod";
import { isSameSecret } from "../../channels/webhook-port.ts";
import type { FeishuConfig } from "./config.ts";
import type { EventHandlers } from "./events.ts";

const MAX_BODY_BYTES = 1024 * 1024;

const sealedSchema = z.object({ encrypt: z.string() });
const challengeSchema = z.object({ token: z.string(), challenge: z.string() });
const eventSchema = z.object({
  header: z.object({ token: z.string(), event_type: z.string() }),
  event: z.unknown(),
});

/** The SDK's own listener signs the body as it would write it, and ignores the verification token. */
export function createWebhookApp(
  { verificationToken = "", encryptKey = "" }: FeishuConfig,
  handlers: EventHandlers,
  log: Log,
): Hono {
  function unseal(body: string): unknown {
    try {
      const { encrypt } = sealedSchema.parse(parseJson(body));
      return parseJson(new AESCipher(encryptKey).decrypt(encrypt));
    } catch {
      return undefined;
    }
  }

  const app = new Hono().post("*", bodyLimit({ maxSize: MAX_BODY_BYTES }), async (c) => {
    const body = await c.req.text();
    const json = unseal(body);
    // The request that proves the address is not signed.
    const { data: proof } = challengeSchema.safeParse(json);
    if (proof && isSameSecret(proof.token, verificationToken)) {
      return c.json({ challenge: proof.challenge });
    }
    const header = (name: string): string => c.req.header(`x-lark-${name}`) ?? "";
    const signed = header("request-timestamp") + header("request-nonce") + encryptKey + body;
    const { data } = eventSchema.safeParse(json);
    const isSigned = isSameSecret(header("signature"), hash("sha256", signed));
    if (!isSigned || !data || !isSameSecret(data.header.token, verificationToken)) {
      return c.json({ error: "This was not signed with the channel's keys." }, 401);
    }
    const type = data.header.event_type;
    return c.json((Object.hasOwn(handlers, type) && (await handlers[type]?.(data.event))) || {});
  });
  app.onError((error, c) => {
    if ("getResponse" in error) return error.getResponse();
    log.warn({ reason: describeError(error) }, "An event from Feishu could not be taken");
    return c.json({ error: "It could not be stored." }, 500);
  });
  return app;
}
