import { createCipheriv, createDecipheriv, randomBytes } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { DAY_MS } from "@homeward/base";
import { type LoopbackApp, serveLoopback } from "@homeward/testkit/loopback-server.ts";
import { Hono } from "hono";

export const TOKEN = "weixin-loopback-token";
const REPLIES_PER_MESSAGE = 10;
const MAX_TEXT = 4000;
/** Far above 2 ** 53, so that a float cannot tell one id from the next. */
const FIRST_MESSAGE_ID = 7_400_000_000_000_000_000n;

interface Media {
  encrypt_query_param: string;
  aes_key: string;
}

interface Outgoing {
  to_user_id: string;
  client_id: string;
  message_type: number;
  message_state: number;
  context_token?: string;
  item_list: {
    type: number;
    text_item?: { text: string };
    image_item?: { media: Media };
    file_item?: { media: Media; file_name: string };
  }[];
}

interface WeixinMessage {
  chat: string;
  sent: string;
  shown: string;
  clientId: string;
  file?: { name: string | undefined; bytes: Buffer; type: number };
}

type Fault = "lose-answer" | { waitMs: number };

/** Weixin's bot API, its CDN and its QR login on loopback. Every refusal has status 200. */
export async function startIlink(now: () => number) {
  const messages: WeixinMessage[] = [];
  const faults: Fault[] = [];
  const state = { token: TOKEN, heldUntilMs: 0, holdsPolls: false, polls: 0 };
  const typing: { user: string; status: number }[] = [];
  /** The answers to the next polls of a QR code's status, and what those polls asked. */
  const login = { statuses: [] as object[], asked: [] as Record<string, string>[], codes: 0 };
  const windows = new Map<string, { token: string; atMs: number; replies: number }>();
  const cdn = new Map<string, Buffer>();
  const updates: object[] = [];
  const wake = new EventEmitter();
  let lastId = 0;

  function open({ encrypt_query_param, aes_key }: Media): Buffer {
    const key = Buffer.from(Buffer.from(aes_key, "base64").toString(), "hex");
    const decipher = createDecipheriv("aes-128-ecb", key, null);
    return Buffer.concat([decipher.update(cdn.get(encrypt_query_param)!), decipher.final()]);
  }

  function sendMessage(msg: Outgoing, hangUp: () => void): object {
    const fault = now() < state.heldUntilMs ? undefined : faults.shift();
    if (typeof fault === "object") state.heldUntilMs = now() + fault.waitMs;
    const window = windows.get(msg.to_user_id);
    if (now() < state.heldUntilMs || !window || window.token !== msg.context_token) {
      return { ret: -2 };
    }
    if (window.replies >= REPLIES_PER_MESSAGE || now() - window.atMs > DAY_MS) return { ret: -2 };
    const [item] = msg.item_list;
    const sent = item?.text_item?.text ?? "";
    if (!item || msg.message_type !== 2 || msg.message_state !== 2 || sent.length > MAX_TEXT) {
      return { ret: -1, errmsg: "invalid request" };
    }
    const media = (item.image_item ?? item.file_item)?.media;
    const file = media && { name: item.file_item?.file_name, bytes: open(media), type: item.type };
    window.replies += 1;
    messages.push({ chat: msg.to_user_id, sent, shown: sent, clientId: msg.client_id, file });
    if (fault === "lose-answer") hangUp();
    return {};
  }

  const app: LoopbackApp = new Hono();
  app.get("/c2c/download", (c) => {
    const bytes = cdn.get(c.req.query("encrypted_query_param") ?? "");
    return bytes ? new Response(new Uint8Array(bytes)) : c.notFound();
  });
  app.post("/c2c/upload", async (c) => {
    const param = `stored/${c.req.query("filekey")}=`;
    cdn.set(param, Buffer.from(await c.req.arrayBuffer()));
    return c.body(null, 200, { "x-encrypted-param": param });
  });
  app.use("/ilink/bot/*", async (c, next) => {
    const isApp = c.req.header("ilink-app-id") === "bot";
    return isApp && Number(c.req.header("ilink-app-clientversion")) ? next() : c.text("", 412);
  });
  app.get("/ilink/bot/get_bot_qrcode", (c) => {
    const qrcode = `code-${++login.codes}`;
    return c.json({ qrcode, qrcode_img_content: `${server.baseUrl}/q/${qrcode}` });
  });
  app.get("/ilink/bot/get_qrcode_status", (c) => {
    login.asked.push(c.req.query());
    return c.json(login.statuses.shift() ?? { status: "expired" });
  });
  app.use("/ilink/bot/*", async (c, next) => {
    const isWhole =
      c.req.header("authorizationtype") === "ilink_bot_token" &&
      c.req.header("x-wechat-uin") &&
      (await c.req.json()).base_info?.channel_version;
    if (!isWhole) return c.text("", 412);
    if (c.req.header("authorization") === `Bearer ${state.token}`) return next();
    return c.json({ errcode: -14, errmsg: "session timeout" });
  });
  app.post("/ilink/bot/getupdates", async (c) => {
    const from = Number((await c.req.json()).get_updates_buf.replace("after-", ""));
    state.polls += 1;
    if (state.holdsPolls && from === updates.length) await once(wake, "wake");
    const get_updates_buf = `after-${updates.length}`;
    return c.json({ msgs: updates.slice(from), get_updates_buf, longpolling_timeout_ms: 35_000 });
  });
  app.post("/ilink/bot/sendmessage", async (c) =>
    c.json(sendMessage((await c.req.json()).msg, () => c.env.incoming.socket.destroy())),
  );
  app.post("/ilink/bot/getuploadurl", (c) => c.json({ upload_param: "upload+param=" }));
  app.post("/ilink/bot/getconfig", (c) => c.json({ ret: 0, typing_ticket: "ticket" }));
  app.post("/ilink/bot/sendtyping", async (c) => {
    const { ilink_user_id: user, typing_ticket, status } = await c.req.json();
    if (typing_ticket === "ticket") typing.push({ user, status });
    return c.json({ ret: 0 });
  });
  const server = await serveLoopback(app);

  return {
    config: {
      type: "weixin",
      token: TOKEN,
      baseUrl: server.baseUrl,
      cdnBaseUrl: `${server.baseUrl}/c2c`,
    },
    ...{ server, messages, faults, state, typing, login },
    /** `fields` are further fields of the message, or replace its own. */
    say(person: { id: string }, text: string, fields = {}) {
      const context_token = `context-${++lastId}`;
      const { rawJSON } = JSON as unknown as { rawJSON(text: string): object };
      windows.set(person.id, { token: context_token, atMs: now(), replies: 0 });
      updates.push({
        message_id: rawJSON(String(FIRST_MESSAGE_ID + BigInt(lastId))),
        from_user_id: person.id,
        create_time_ms: now(),
        message_type: 1,
        context_token,
        item_list: [{ type: 1, text_item: { text } }],
        ...fields,
      });
      wake.emit("wake");
    },
    repeatLast() {
      updates.push(updates.at(-1)!);
    },
    shutWindows: () => windows.clear(),
    /** An item's `media`. Its key is base64 of the 16 bytes, or of their 32 hex digits. */
    holdFile(bytes: Uint8Array, keyForm: "bytes" | "hex" = "hex"): Media {
      const key = randomBytes(16);
      const cipher = createCipheriv("aes-128-ecb", key, null);
      const encrypt_query_param = `held/${++lastId}+=`;
      cdn.set(encrypt_query_param, Buffer.concat([cipher.update(bytes), cipher.final()]));
      const written = keyForm === "hex" ? Buffer.from(key.toString("hex")) : key;
      return { encrypt_query_param, aes_key: written.toString("base64") };
    },
    async close() {
      wake.emit("wake");
      await server.close();
    },
  };
}
