import { type LoopbackApp, serveLoopback } from "@homeward/testkit/loopback-server.ts";
import { Hono } from "hono";
import { shownMarkdown } from "../../chat/outbox/markdown.fixture.ts";

const APP_TOKEN = "xapp-1-loopback";
const BOT_TOKEN = "xoxb-1-loopback";
const BOT = { user_id: "UBOT", user: "homeward", team: "Widgets", bot_id: "B1" };
export const GROUP = "C100";
const MAX_MARKDOWN = 12_000;

type Fields = Record<string, string | undefined>;

interface Block {
  type: string;
  text?: string;
  elements?: { action_id: string; value: string }[];
}

interface SlackMessage {
  channel: string;
  ts: string;
  threadTs: string | undefined;
  sent: string;
  shown: string;
  /** The value of each. */
  buttons: string[];
  file?: { name: string; bytes: Buffer };
  fields: Fields;
}

type Fault = "lose-answer" | { waitMs: number } | { error: string };

const ok = (fields: object = {}) => Response.json({ ok: true, ...fields });
const refusal = (error: string) => Response.json({ ok: false, error });

function encode(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

function decode(text: string): string {
  return text.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");
}

/** What a message holds, or the code with which Slack refuses it. */
function readContent(fields: Fields) {
  if (fields.markdown_text && (fields.blocks || fields.text)) return "markdown_text_conflict";
  const blocks: Block[] = JSON.parse(fields.blocks ?? "[]");
  const markdown = fields.markdown_text ?? blocks.find(({ type }) => type === "markdown")?.text;
  const sent = markdown ?? fields.text;
  if (!sent) return "no_text";
  if (markdown && markdown.length > MAX_MARKDOWN) return "msg_too_long";
  const elements = blocks.flatMap((block) => block.elements ?? []);
  if (new Set(elements.map((each) => each.action_id)).size < elements.length) {
    return "invalid_blocks";
  }
  const buttons = elements.map(({ value }) => value);
  return { sent, shown: markdown ? shownMarkdown(markdown) : decode(sent), buttons, fields };
}

/** Slack's Web API and Socket Mode on loopback. An envelope comes again until it is acknowledged. */
export async function startSlack(now: () => number) {
  const messages: SlackMessage[] = [];
  const whispers: Fields[] = [];
  const faults: Fault[] = [];
  const calls: string[] = [];
  const state = { tokensWork: true, losesUploads: false, heldUntilMs: 0 };
  const unacknowledged = new Map<string, object>();
  const names = new Map<string, string>();
  const files = new Map<string, { name: string; bytes: Buffer }>();
  const buttonPlaces = new Map<string, SlackMessage>();
  const tickets = new Set<string>();
  let lastId = 0;

  const nextTs = () => `${Math.floor(now() / 1000)}.${String(++lastId).padStart(6, "0")}`;
  /** Given a user's id, Slack posts in the app's direct chat with them. */
  const chatOf = (id = "") => id.replace(/^U/, "D");

  /** Every call that changes a chat is subject to the faults. */
  function write(hangUp: () => void, change: () => Response): Response {
    const fault = now() < state.heldUntilMs ? undefined : faults.shift();
    if (typeof fault === "object") {
      if ("error" in fault) return refusal(fault.error);
      state.heldUntilMs = now() + fault.waitMs;
    }
    if (now() < state.heldUntilMs) {
      const headers = { "retry-after": String(Math.ceil((state.heldUntilMs - now()) / 1000)) };
      return Response.json({ ok: false, error: "ratelimited" }, { status: 429, headers });
    }
    if (fault === "lose-answer") hangUp();
    const response = change();
    for (const message of messages) {
      for (const value of message.buttons) buttonPlaces.set(value, message);
    }
    return response;
  }

  const WRITES: Record<string, (fields: Fields) => Response> = {
    "chat.postMessage"(fields) {
      const content = readContent(fields);
      if (typeof content === "string") return refusal(content);
      const place = { channel: chatOf(fields.channel), ts: nextTs() };
      messages.push({ ...place, threadTs: fields.thread_ts, ...content });
      return ok(place);
    },
    "chat.update"(fields) {
      const message = messages.find((m) => m.ts === fields.ts && m.channel === fields.channel);
      const content = readContent(fields);
      if (!message) return refusal("message_not_found");
      if (typeof content === "string") return refusal(content);
      Object.assign(message, content);
      return ok({ channel: message.channel, ts: message.ts });
    },
    "files.completeUploadExternal"(fields) {
      const [{ id }] = JSON.parse(fields.files ?? "[]");
      const place = { channel: fields.channel_id ?? "", ts: nextTs(), threadTs: fields.thread_ts };
      messages.push({ ...place, sent: "", shown: "", buttons: [], file: files.get(id), fields });
      return ok({ files: [{ id }] });
    },
  };

  const OTHERS: Record<string, (fields: Fields) => Response> = {
    "apps.connections.open"() {
      tickets.add(String(++lastId));
      return ok({ url: `${server.socketUrl}/link?ticket=${lastId}` });
    },
    "auth.test": () => ok(BOT),
    "users.info"({ user = "" }) {
      const display_name = names.get(user);
      return display_name ? ok({ user: { profile: { display_name } } }) : refusal("user_not_found");
    },
    "chat.postEphemeral"({ user, text }) {
      whispers.push({ user, text });
      return ok();
    },
    "files.getUploadURLExternal"({ filename = "" }) {
      const id = `F${++lastId}`;
      files.set(id, { name: filename, bytes: Buffer.alloc(0) });
      return ok({ file_id: id, upload_url: `${server.baseUrl}/upload/${id}` });
    },
  };

  const app: LoopbackApp = new Hono();
  app.post("/api/:method", async (c) => {
    const method = c.req.param("method");
    const token = method === "apps.connections.open" ? APP_TOKEN : BOT_TOKEN;
    const fields = Object.fromEntries(new URLSearchParams(await c.req.text()));
    calls.push(method);
    if (!state.tokensWork || c.req.header("authorization") !== `Bearer ${token}`) {
      return refusal("invalid_auth");
    }
    const change = WRITES[method];
    const hangUp = () => c.env.incoming.socket.destroy();
    if (change) return write(hangUp, () => change(fields));
    return OTHERS[method]?.(fields) ?? refusal("unknown_method");
  });
  app.post("/upload/:id", async (c) => {
    if (state.losesUploads) c.env.incoming.socket.destroy();
    files.get(c.req.param("id"))!.bytes = Buffer.from(
      await c.req.arrayBuffer().catch(() => new ArrayBuffer()),
    );
    return c.text("OK");
  });
  app.get("/files/:id", (c) => {
    const file = files.get(c.req.param("id"));
    const isAllowed = c.req.header("authorization") === `Bearer ${BOT_TOKEN}`;
    return file && isAllowed ? new Response(new Uint8Array(file.bytes)) : c.text("Sign in", 403);
  });

  const server = await serveLoopback(app, (socket, url) => {
    if (!tickets.delete(url.searchParams.get("ticket") ?? "")) return socket.terminate();
    socket.on("message", (data) => unacknowledged.delete(JSON.parse(String(data)).envelope_id));
    socket.send(JSON.stringify({ type: "hello", num_connections: server.sockets.size }));
    for (const envelope of unacknowledged.values()) {
      socket.send(JSON.stringify({ ...envelope, retry_attempt: 1 }));
    }
  });

  function broadcast(frame: object): void {
    for (const socket of server.sockets) socket.send(JSON.stringify(frame));
  }

  function push(type: string, payload: object): void {
    const envelope = { envelope_id: `envelope-${++lastId}`, type, payload, retry_attempt: 0 };
    unacknowledged.set(envelope.envelope_id, envelope);
    broadcast(envelope);
  }

  return {
    config: {
      type: "slack",
      appToken: APP_TOKEN,
      botToken: BOT_TOKEN,
      baseUrl: `${server.baseUrl}/api`,
    },
    ...{ server, messages, whispers, faults, calls, state, unacknowledged, broadcast, push },
    /** In a group it mentions the bot, which fires two events. `fields` are further fields of both. */
    say(person: { id: string; name: string }, text: string, where = "direct", fields = {}) {
      names.set(person.id, person.name);
      const direct = where === "direct";
      const event = {
        user: person.id,
        channel: direct ? chatOf(person.id) : GROUP,
        ts: nextTs(),
        text: direct ? encode(text) : `<@${BOT.user_id}> ${encode(text)}`,
        ...fields,
      };
      const channel_type = direct ? "im" : "channel";
      push("events_api", { event: { type: "message", channel_type, ...event } });
      if (!direct && event.text.includes(`<@${BOT.user_id}>`)) {
        push("events_api", { event: { type: "app_mention", ...event } });
      }
      return event;
    },
    /** An entry for a message's `files`. */
    holdFile(name: string, bytes: Uint8Array) {
      const id = `F${++lastId}`;
      files.set(id, { name, bytes: Buffer.from(bytes) });
      return { id, name, size: bytes.length, url_private: `${server.baseUrl}/files/${id}` };
    },
    /** The button may be gone by now, as on a screen that has not caught up. */
    press(person: { id: string }, value: string) {
      const { channel, ...message } = buttonPlaces.get(value)!;
      push("interactive", {
        type: "block_actions",
        user: { id: person.id },
        channel: { id: channel },
        container: { type: "message", message_ts: message.ts, channel_id: channel },
        message: { ts: message.ts, thread_ts: message.threadTs },
        actions: [{ type: "button", value, action_ts: nextTs() }],
      });
    },
  };
}
