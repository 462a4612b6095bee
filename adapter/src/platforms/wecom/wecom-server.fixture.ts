import { createCipheriv, createHash, randomBytes } from "node:crypto";
import { MINUTE_MS } from "@homeward/base";
import { type LoopbackApp, serveLoopback } from "@homeward/testkit/loopback-server.ts";
import type { TemplateCard } from "@wecom/aibot-node-sdk";
import { Hono } from "hono";
import type { WebSocket } from "ws";
import { shownMarkdown } from "../../chat/outbox/markdown.fixture.ts";

const BOT_ID = "aib-loopback";
const SECRET = "wecom-loopback-secret";
export const GROUP = "wr-group";
const MAX_CONTENT_BYTES = 20_480;
const STREAM_LIFE_MS = 6 * MINUTE_MS;

interface Body {
  bot_id?: string;
  secret?: string;
  chatid?: string;
  msgtype?: string;
  markdown?: { content: string };
  stream?: { id: string; content: string; finish: boolean };
  template_card?: TemplateCard;
  image?: { media_id: string };
  file?: { media_id: string };
  filename?: string;
  md5?: string;
  upload_id?: string;
  chunk_index?: number;
  base64_data?: string;
}

interface Frame {
  cmd: string;
  headers: { req_id: string };
  body: Body;
}

interface WeComMessage {
  chat: string;
  sent: string;
  shown: string;
  card?: TemplateCard;
  stream?: { id: string; isFinished: boolean };
  file?: { name: string; bytes: Buffer; type: string };
}

type Answer = { errcode: number; errmsg?: string; body?: object };
type Fault = "lose-answer" | { waitMs: number } | { errcode: number };

const OK: Answer = { errcode: 0, errmsg: "ok" };
const INVALID: Answer = { errcode: 40058, errmsg: "invalid request parameter" };

/** WeCom's long connection for a smart bot, on loopback. It delivers each message once, unasked. */
export async function startWeCom(now: () => number) {
  const messages: WeComMessage[] = [];
  const cards: { chat: string; card: TemplateCard }[] = [];
  const faults: Fault[] = [];
  const state = { secretWorks: true, heldUntilMs: 0, logins: 0 };
  const callbacks = new Map<string, { chat: string; atMs: number }>();
  const uploads = new Map<string, { name: string; md5: string; chunks: Buffer[] }>();
  const downloads = new Map<string, Buffer<ArrayBuffer>>();
  const buttonPlaces = new Map<string, TemplateCard & { chat: string }>();
  const knownChats = new Set<string>();
  const waiting: string[] = [];
  let subscriber: WebSocket | undefined;
  let lastId = 0;

  function textOf(content: string) {
    return { sent: content, shown: shownMarkdown(content) };
  }

  function sendMessage({ body }: Frame): Answer {
    const { chatid: chat = "", msgtype: type = "", markdown, template_card: card } = body;
    if (!knownChats.has(chat)) return { errcode: 93006, errmsg: "invalid chatid" };
    const upload = uploads.get((body.image ?? body.file)?.media_id ?? "");
    if (markdown && Buffer.byteLength(markdown.content) <= MAX_CONTENT_BYTES) {
      messages.push({ chat, ...textOf(markdown.content) });
    } else if (card && isNewTask(card.task_id)) {
      const message = { chat, sent: "", shown: "", card };
      for (const { key } of card.button_list ?? []) buttonPlaces.set(key, { chat, ...card });
      cards.push(message);
      messages.push(message);
    } else if (upload) {
      const file = { name: upload.name, bytes: Buffer.concat(upload.chunks), type };
      messages.push({ chat, sent: "", shown: "", file });
    } else return INVALID;
    return OK;
  }

  function isNewTask(id = ""): boolean {
    return /^[\w@-]{1,128}$/.test(id) && !cards.some(({ card }) => card.task_id === id);
  }

  function respond({ headers, body: { stream } }: Frame): Answer {
    const callback = callbacks.get(headers.req_id);
    if (!callback) return { errcode: 846605, errmsg: "invalid req_id" };
    if (!stream || Buffer.byteLength(stream.content) > MAX_CONTENT_BYTES) return INVALID;
    const shown = messages.find((message) => message.stream?.id === stream.id);
    if (shown?.stream?.isFinished || now() - callback.atMs > STREAM_LIFE_MS) {
      return { errcode: 846608, errmsg: "stream message update expired" };
    }
    const next = {
      ...textOf(stream.content),
      stream: { id: stream.id, isFinished: stream.finish },
    };
    if (shown) Object.assign(shown, next);
    else messages.push({ chat: callback.chat, ...next });
    return OK;
  }

  const COMMANDS: Record<string, (frame: Frame) => Answer> = {
    ping: () => OK,
    aibot_send_msg: sendMessage,
    aibot_respond_msg: respond,
    aibot_respond_update_msg({ headers, body: { template_card: card } }) {
      const shown = cards.find((each) => each.card.task_id === card?.task_id);
      if (!callbacks.has(headers.req_id) || !shown || !card) return INVALID;
      shown.card = card;
      return OK;
    },
    aibot_upload_media_init({ body: { filename = "", md5 = "" } }) {
      const upload_id = `upload-${++lastId}`;
      uploads.set(upload_id, { name: filename, md5, chunks: [] });
      return { ...OK, body: { upload_id } };
    },
    aibot_upload_media_chunk({ body: { upload_id = "", chunk_index = 0, base64_data = "" } }) {
      uploads.get(upload_id)!.chunks[chunk_index] = Buffer.from(base64_data, "base64");
      return OK;
    },
    aibot_upload_media_finish({ body: { upload_id = "" } }) {
      const { md5, chunks } = uploads.get(upload_id)!;
      const isWhole = createHash("md5").update(Buffer.concat(chunks)).digest("hex") === md5;
      return isWhole ? { ...OK, body: { media_id: upload_id } } : INVALID;
    },
  };

  function subscribe(socket: WebSocket, { body }: Frame): Answer {
    state.logins += 1;
    if (!state.secretWorks || body.bot_id !== BOT_ID || body.secret !== SECRET) {
      return { errcode: 853000, errmsg: "invalid bot_id or secret" };
    }
    evict();
    subscriber = socket;
    return OK;
  }

  /** A bot has one connection: the newest. */
  function evict(): void {
    const body = { msgtype: "event", event: { eventtype: "disconnected_event" } };
    const headers = { req_id: `callback-${++lastId}` };
    subscriber?.send(JSON.stringify({ cmd: "aibot_event_callback", headers, body }));
    subscriber = undefined;
  }

  function answer(socket: WebSocket, frame: Frame): Answer | undefined {
    if (frame.cmd === "aibot_subscribe") return subscribe(socket, frame);
    if (socket !== subscriber) return { errcode: 846609, errmsg: "aibot websocket not subscribed" };
    const carryOut = COMMANDS[frame.cmd] ?? (() => INVALID);
    if (frame.cmd !== "aibot_send_msg" && !frame.body?.stream?.finish) return carryOut(frame);
    const fault = now() < state.heldUntilMs ? undefined : faults.shift();
    if (typeof fault === "object") {
      if ("errcode" in fault) return { ...fault, errmsg: "refused" };
      state.heldUntilMs = now() + fault.waitMs;
    }
    if (now() < state.heldUntilMs) return { errcode: 846607, errmsg: "frequency limit exceeded" };
    const result = carryOut(frame);
    return fault === "lose-answer" ? void socket.terminate() : result;
  }

  /** What is said while no bot listens waits here, as a test's person would say it again. */
  function deliverWaiting(): void {
    if (subscriber?.readyState !== 1) return;
    for (const frame of waiting.splice(0)) subscriber.send(frame);
  }

  function push(cmd: string, person: { id: string }, chat: string, fields: object) {
    const req_id = `callback-${++lastId}`;
    const place = chat === person.id ? { chattype: "single" } : { chattype: "group", chatid: chat };
    const from = { userid: person.id };
    const body = { msgid: `msg-${lastId}`, aibotid: BOT_ID, ...place, from, ...fields };
    callbacks.set(req_id, { chat, atMs: now() });
    knownChats.add(chat);
    waiting.push(JSON.stringify({ cmd, headers: { req_id }, body }));
    deliverWaiting();
    return body;
  }

  const app: LoopbackApp = new Hono();
  app.get("/media/:id", (c) => new Response(downloads.get(c.req.param("id"))));
  const server = await serveLoopback(app, (socket) => {
    socket.on("close", () => {
      if (subscriber === socket) subscriber = undefined;
    });
    socket.on("message", (data) => {
      const frame: Frame = JSON.parse(String(data));
      const result = answer(socket, frame);
      if (result) socket.send(JSON.stringify({ headers: frame.headers, ...result }));
      deliverWaiting();
    });
  });

  return {
    forgetChats: () => knownChats.clear(),
    config: { type: "wecom", botId: BOT_ID, secret: SECRET, wsUrl: server.socketUrl },
    ...{ server, messages, cards, faults, state, evict },
    /** `fields` are further fields of the callback's body, which has no `create_time` unless given. */
    say(person: { id: string }, text: string, where = "direct", fields = {}) {
      const direct = where === "direct";
      const content = { msgtype: "text", text: { content: direct ? text : `@Homeward ${text}` } };
      return push("aibot_msg_callback", person, direct ? person.id : GROUP, {
        ...content,
        ...fields,
      });
    },
    /** The `image` or `file` of a message: AES-256-CBC, padded to blocks of 32 bytes. */
    holdFile(bytes: Uint8Array) {
      const key = randomBytes(32);
      const padding = 32 - (bytes.length % 32);
      const cipher = createCipheriv("aes-256-cbc", key, key.subarray(0, 16)).setAutoPadding(false);
      const sealed = cipher.update(Buffer.concat([bytes, Buffer.alloc(padding, padding)]));
      downloads.set(String(++lastId), sealed);
      return { url: `${server.baseUrl}/media/${lastId}`, aeskey: key.toString("base64") };
    },
    press(person: { id: string }, key: string) {
      const { chat, task_id } = buttonPlaces.get(key)!;
      const template_card_event = { event_key: key, task_id };
      const event = { eventtype: "template_card_event", template_card_event };
      push("aibot_event_callback", person, chat, { msgtype: "event", event });
    },
  };
}
