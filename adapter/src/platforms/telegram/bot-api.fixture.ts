import { EventEmitter, once } from "node:events";
import { type LoopbackApp, serveLoopback } from "@homeward/testkit/loopback-server.ts";
import { Hono } from "hono";
import { parseTelegramHtml } from "./html.fixture.ts";

const TOKEN = "7000:loopback-token_1";
const BOT = { id: 7000, is_bot: true, first_name: "Homeward", username: "homeward_bot" };
const GROUP_ID = -1001;
const SUPERGROUP_ID = -1002;

/** The documented rates: a message a second in a chat, 20 a minute in a group, 30 a second in all. */
const RATES = [
  { most: 1, windowMs: 1000, counts: (sentTo: number, chatId: number) => sentTo === chatId },
  { most: 20, windowMs: 60_000, counts: (sentTo: number, id: number) => id < 0 && sentTo === id },
  { most: 30, windowMs: 1000, counts: () => true },
];

interface SendMessage {
  chat_id: number;
  text: string;
  parse_mode?: string;
  message_thread_id?: number;
  reply_markup?: { inline_keyboard: { callback_data: string }[][] };
}

interface SentMessage {
  id: number;
  buttons: string[];
  chatId: number;
  topicId: number | undefined;
  sent: string;
  shown: string;
  isHtml: boolean;
  at: number;
}

type Fault = "lose-answer" | "refuse-markup" | { waitMs: number };

function refusal(code: number, description: string, parameters?: object) {
  return Response.json({ ok: false, error_code: code, description, parameters }, { status: code });
}

function buttonsOf({ reply_markup }: SendMessage) {
  return reply_markup?.inline_keyboard.flat().map((button) => button.callback_data) ?? [];
}

function answer(result: unknown) {
  return Response.json({ ok: true, result });
}

/** A Bot API server on loopback, which holds a bot to Telegram's documented limits. */
export async function startBotApi(now: () => number) {
  const messages: SentMessage[] = [];
  const faults: Fault[] = [];
  const seen = { rateLimits: 0, earlyRetries: 0 };
  const knownChats = new Set<number>();
  const waitUntil = new Map<number, number>();
  const wake = new EventEmitter();
  const files: Uint8Array[] = [];
  const received: Uint8Array[] = [];
  const cardOf = new Map<string, SentMessage>();
  let updates: ({ update_id: number } & Record<string, unknown>)[] = [];
  let last: (typeof updates)[number] | undefined;
  let groupId = GROUP_ID;
  let lastId = 0;

  async function getUpdates({
    offset = 0,
    timeout = 0,
    limit = 100,
    allowed_updates = ["message"],
  }) {
    wake.emit("wake", "conflict");
    updates = updates.filter((update) => update.update_id >= offset);
    updates = updates.filter((update) => allowed_updates.some((kind) => kind in update));
    if (updates.length === 0 && timeout > 0) {
      const signal = AbortSignal.timeout(timeout * 1000);
      const [why] = await once(wake, "wake", { signal }).catch(() => []);
      if (why === "conflict")
        return refusal(409, "Conflict: terminated by other getUpdates request");
    }
    return answer(updates.slice(0, Math.min(limit, 100)));
  }

  function waitFor(chatId: number) {
    const waits = RATES.map(({ most, windowMs, counts }) => {
      const oldest = messages.filter((sent) => counts(sent.chatId, chatId)).at(-most);
      return oldest ? oldest.at + windowMs - now() : 0;
    });
    const told = (waitUntil.get(chatId) ?? 0) - now();
    if (told > 0) seen.earlyRetries += 1;
    return Math.max(...waits, told);
  }

  function tooMany(chatId: number, waitMs: number) {
    const seconds = Math.ceil(waitMs / 1000);
    seen.rateLimits += 1;
    waitUntil.set(chatId, now() + seconds * 1000);
    return refusal(429, `Too Many Requests: retry after ${seconds}`, { retry_after: seconds });
  }

  function sendMessage(request: SendMessage, hangUp: () => void) {
    const { chat_id: chatId, text: sent, message_thread_id: topicId } = request;
    if (!knownChats.has(chatId)) return refusal(400, "Bad Request: chat not found");
    if (chatId === GROUP_ID && groupId !== GROUP_ID) {
      const moved = "Bad Request: group chat was upgraded to a supergroup chat";
      return refusal(400, moved, { migrate_to_chat_id: groupId });
    }
    const buttons = buttonsOf(request);
    if (buttons.some((data) => Buffer.byteLength(data) > 64)) {
      return refusal(400, "Bad Request: BUTTON_DATA_INVALID");
    }
    const waitMs = waitFor(chatId);
    if (waitMs > 0) return tooMany(chatId, waitMs);
    const fault = faults.shift();
    if (typeof fault === "object") return tooMany(chatId, fault.waitMs);
    if (!sent.isWellFormed()) return refusal(400, "Bad Request: strings must be encoded in UTF-8");
    const isHtml = request.parse_mode === "HTML";
    let shown = sent;
    try {
      if (isHtml) shown = parseTelegramHtml(sent);
      if (isHtml && fault === "refuse-markup") throw new Error("Unsupported start tag");
    } catch (error) {
      return refusal(400, `Bad Request: can't parse entities: ${(error as Error).message}`);
    }
    if (shown.trim() === "") return refusal(400, "Bad Request: message text is empty");
    if (shown.length > 4096) return refusal(400, "Bad Request: message is too long");
    const message = { id: ++lastId, chatId, topicId, sent, shown, isHtml, buttons, at: now() };
    messages.push(message);
    for (const data of buttons) cardOf.set(data.split(":")[0]!, message);
    if (fault === "lose-answer") hangUp();
    return answer({ message_id: message.id, chat: { id: chatId }, text: shown });
  }

  function editMessageText(request: SendMessage & { message_id: number }) {
    const { chat_id, message_id, text: sent } = request;
    const message = messages.find(({ id, chatId }) => id === message_id && chatId === chat_id);
    if (!message) return refusal(400, "Bad Request: message to edit not found");
    if (message.sent === sent) return refusal(400, "Bad Request: message is not modified");
    const shown = request.parse_mode === "HTML" ? parseTelegramHtml(sent) : sent;
    Object.assign(message, { sent, shown, buttons: buttonsOf(request) });
    return answer({ message_id });
  }

  /** grammY's parts have bare header values, which Telegram takes and Node's own parser does not. */
  async function upload(request: Request) {
    const body = Buffer.from(await request.arrayBuffer()).toString("latin1");
    const [, content] = /filename=.*?\r\n\r\n(.*)\r\n--[\w-]+--\r\n$/s.exec(body) ?? [];
    if (!content) return refusal(400, "Bad Request: there is no file in the request");
    files.push(Buffer.from(content, "latin1"));
    return answer({ message_id: ++lastId });
  }

  function push(update: object) {
    last = { update_id: ++lastId, ...update };
    updates.push(last);
    wake.emit("wake");
  }

  /** `fields` are further fields of Telegram's `Message`. */
  function say(person: { id: string; name: string }, text?: string, where = "direct", fields = {}) {
    const from = { id: Number(person.id), is_bot: false, first_name: person.name };
    const chat =
      where === "direct" ? { id: from.id, type: "private" } : { id: groupId, type: "supergroup" };
    const message = { message_id: ++lastId, date: Math.floor(now() / 1000), chat, from, text };
    knownChats.add(chat.id);
    push({ message: { ...message, ...fields } });
  }

  const app: LoopbackApp = new Hono();
  app.post("/:bot/:method", async (c) => {
    if (c.req.param("bot") !== `bot${TOKEN}`) return refusal(401, "Unauthorized");
    const method = c.req.param("method");
    if (method === "getMe") return answer(BOT);
    if (method === "getUpdates") return getUpdates(await c.req.json());
    if (method === "editMessageText") return editMessageText(await c.req.json());
    if (method === "answerCallbackQuery") return answer(true);
    if (method === "getFile")
      return answer({ file_path: `photos/${(await c.req.json()).file_id}` });
    if (method === "sendPhoto" || method === "sendDocument") return upload(c.req.raw);
    if (method !== "sendMessage") return refusal(404, "Not Found");
    return sendMessage(await c.req.json(), () => c.env.incoming.socket.destroy());
  });
  app.get(`/file/:bot/photos/:id`, (c) => {
    const bytes = c.req.param("bot") === `bot${TOKEN}` && received[Number(c.req.param("id"))];
    return bytes ? new Response(Buffer.from(bytes)) : refusal(404, "Not Found");
  });
  const server = await serveLoopback(app);

  return {
    config: { type: "telegram", token: TOKEN, baseUrl: server.baseUrl },
    bot: BOT,
    messages,
    /** What happens to the next sends that are within the rates. */
    faults,
    seen,
    files,
    say,
    redeliver: () => push({ message: last?.message }),
    sendPhoto(person: { id: string; name: string }, bytes: Uint8Array, caption?: string) {
      const photo = [{ file_id: "thumbnail" }, { file_id: String(received.push(bytes) - 1) }];
      say(person, undefined, "direct", { photo, caption });
    },
    press(person: { id: string }, data: string, chatId = cardOf.get(data.split(":")[0]!)?.chatId) {
      const from = { id: Number(person.id) };
      push({
        callback_query: { id: String(lastId), from, data, message: { chat: { id: chatId } } },
      });
    },
    /** The group becomes a supergroup. If the bot is not `told`, it learns of it from a send. */
    upgradeGroup({ told }: { told: boolean }) {
      groupId = SUPERGROUP_ID;
      knownChats.add(groupId);
      if (told) push({ message: { chat: { id: GROUP_ID }, migrate_to_chat_id: groupId } });
    },
    async close() {
      wake.emit("wake");
      await server.close();
    },
  };
}
