import { MINUTE_MS, parseJson } from "@homeward/base";
import { z } from "zod";
import type { ChannelHost } from "../../chat/platform.ts";
import type { Link, Socket } from "../../chat/wire/link.ts";
import { request } from "../../chat/wire/request.ts";
import { faultOf, read } from "./api.ts";
import { readPress } from "./cards.ts";
import type { DingTalkConfig } from "./config.ts";
import { readMessage } from "./read-message.ts";

const MESSAGES = "/v1.0/im/bot/messages/get";
const PRESSES = "/v1.0/card/instances/callback";
const BAD_CREDENTIALS_WAIT_MS = 10 * MINUTE_MS;

const gatewaySchema = z.object({ endpoint: z.url(), ticket: z.string() });
const frameSchema = z.object({
  type: z.string(),
  headers: z.looseObject({ topic: z.string(), messageId: z.string().optional() }),
  data: z.string().default(""),
});

/** Opens one Stream connection. Its ticket serves once, so each dial asks for a new one. */
export async function openStream(
  { clientId, clientSecret }: DingTalkConfig,
  apiUrl: string,
  host: Pick<ChannelHost, "fetch" | "receive" | "press">,
  link: Link,
): Promise<void> {
  function take(topic: string, data: unknown): void {
    const press = topic === PRESSES ? readPress(data) : undefined;
    const message = topic === MESSAGES ? readMessage(data) : undefined;
    if (press) host.press(press);
    else if (message) host.receive(message);
  }

  function onMessage(text: string | Uint8Array, socket: Socket): void {
    const { data: frame } = frameSchema.safeParse(parseJson(String(text)));
    if (frame === undefined) return;
    const { type, headers, data } = frame;
    const answer = (fields: object): void =>
      socket.send(JSON.stringify({ code: 200, message: "OK", ...fields }));
    if (type !== "SYSTEM") {
      take(headers.topic, parseJson(data));
      const { messageId } = headers;
      answer({ headers: { contentType: "application/json", messageId }, data: '{"response":{}}' });
    } else if (headers.topic === "ping") answer({ headers, data });
    else if (headers.topic === "disconnect") link.drop("DingTalk asked for a new connection.");
  }

  const subscriptions = [MESSAGES, PRESSES].map((topic) => ({ type: "CALLBACK", topic }));
  const answer = await request(host.fetch, `${apiUrl}/v1.0/gateway/connections/open`, {
    json: { clientId, clientSecret, ua: "homeward", subscriptions },
    signal: link.signal,
  });
  const fault = faultOf(answer);
  if (fault?.isPermanent) link.drop(fault.reason, { retryAfterMs: BAD_CREDENTIALS_WAIT_MS });
  const { endpoint, ticket } = read(answer, gatewaySchema);
  const url = new URL(endpoint);
  url.searchParams.set("ticket", ticket);
  await link.openSocket(url.href, { onMessage });
}
