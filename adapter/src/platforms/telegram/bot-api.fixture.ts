import { EventEmitter, once } from "node:events";
import { Hono } from "hono";
import { type LoopbackApp, listen } from "../../channels/loopback.fixture.ts";
import { parseTelegramHtml } from "./html.fixture.ts";

const TOKEN = "7000:loopback-token_1";
const BOT = { id: 7000, is_bot: true, first_name: "Homeward", username: "homeward_bot" };
const GROUP_ID = -1001;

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
}

interface SentMessage {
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
  let updates: { update_id: number; message: object }[] = [];
  let lastId = 0;

  async function getUpdates({ offset = 0, timeout = 0, limit = 100 }) {
    wake.emit("wake", "conflict");
    updates = updates.filter((update) => update.update_id >= offset);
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
    messages.push({ chatId, topicId, sent, shown, isHtml, at: now() });
    if (fault === "lose-answer") hangUp();
    return answer({ message_id: ++lastId, chat: { id: chatId }, text: shown });
  }

  const app: LoopbackApp = new Hono();
  app.post("/:bot/:method", async (c) => {
    if (c.req.param("bot") !== `bot${TOKEN}`) return refusal(401, "Unauthorized");
    const method = c.req.param("method");
    if (method === "getMe") return answer(BOT);
    if (method === "getUpdates") return getUpdates(await c.req.json());
    if (method !== "sendMessage") return refusal(404, "Not Found");
    return sendMessage(await c.req.json(), () => c.env.incoming.socket.destroy());
  });
  const server = await listen(app);

  return {
    config: { type: "telegram", token: TOKEN, baseUrl: server.baseUrl },
    bot: BOT,
    messages,
    /** What happens to the next sends that are within the rates. */
    faults,
    seen,
    /** `fields` are further fields of Telegram's `Message`. */
    say(person: { id: string; name: string }, text: string, where = "direct", fields = {}) {
      const from = { id: Number(person.id), is_bot: false, first_name: person.name };
      const chat =
        where === "direct"
          ? { id: from.id, type: "private" }
          : { id: GROUP_ID, type: "supergroup" };
      const message = { message_id: ++lastId, date: Math.floor(now() / 1000), chat, from, text };
      knownChats.add(chat.id);
      updates.push({ update_id: lastId, message: { ...message, ...fields } });
      wake.emit("wake");
    },
    async close() {
      wake.emit("wake");
      await server.close();
    },
  };
}
