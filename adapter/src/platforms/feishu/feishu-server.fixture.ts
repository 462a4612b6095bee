import { HOUR_MS, SECOND_MS } from "@homeward/base";
import { type LoopbackApp, serveLoopback } from "@homeward/testkit/loopback-server.ts";
import { type Context, Hono } from "hono";
import { marked } from "marked";
import protobuf from "protobufjs";
import type { WebSocket } from "ws";
import type { Person, Posted } from "../../channel-tests/index.ts";
import { shownMarkdown } from "../../chat/outbox/markdown.fixture.ts";

export const APP_ID = "cli_0123456789abcdef";
export const GROUP = "oc_group";
const SECRET = "loopback-secret";
const BOT_MENTION = { key: "@_user_1", id: { open_id: "ou_bot" }, name: "Homeward" };
const TIMES = {
  PingInterval: 120,
  ReconnectCount: -1,
  ReconnectInterval: 120,
  ReconnectNonce: 30,
};
const MAX_CARD_REQUEST_BYTES = 30 * 1024;

/** The ids are really uint64, which the SDK, by unsetting `Long`, leaves protobufjs unable to parse. */
const Frame = protobuf
  .parse(
    `message Header { required string key = 1; required string value = 2; }
     message Frame {
       required uint32 SeqID = 1; required uint32 LogID = 2; required int32 service = 3;
       required int32 method = 4; repeated Header headers = 5; optional bytes payload = 8;
     }`,
  )
  .root.lookupType("Frame");

interface Element {
  tag: string;
  content?: string;
  text?: { content: string };
  elements?: Element[];
  behaviors?: { value: Record<string, string> }[];
}

interface Sent {
  id: string;
  chatId: string;
  atMs: number;
  repliesTo: string | undefined;
  uuid: string;
  type: string;
  content: string;
}

function answer(data: object = {}) {
  return Response.json({ code: 0, msg: "success", data });
}

function refusal(code: number, msg: string, status = 400, headers = {}) {
  return Response.json({ code, msg }, { status, headers });
}

export function elementsOf(content: string): Element[] {
  return JSON.parse(content).body.elements;
}

function flatElementsOf(content: string): Element[] {
  return elementsOf(content).flatMap((element) => element.elements ?? element);
}

function valuesOf(content: string) {
  return flatElementsOf(content).flatMap(({ behaviors }) => behaviors?.[0]?.value ?? []);
}

function show({ content }: Sent): Posted {
  const elements = flatElementsOf(content);
  const plain = elements.find(({ tag }) => tag === "div")?.text?.content;
  const sent = plain ?? elements.map((element) => element.content ?? "").join("");
  const mention = /^<at id=(\w+)><\/at>/.exec(sent)?.[1];
  const buttons = valuesOf(content).flatMap(Object.values);
  return { sent, shown: plain ?? shownMarkdown(sent), mention, buttons };
}

function refuseCard(request: string) {
  if (Buffer.byteLength(request) > MAX_CARD_REQUEST_BYTES) {
    return refusal(230025, "The length of the message content reaches its limit.");
  }
  const markdown = flatElementsOf(JSON.parse(request).content).map(({ content }) => content ?? "");
  const tables = marked.lexer(markdown.join("")).filter(({ type }) => type === "table");
  const why = "Failed to create card content, ext=ErrCode: 11310; card table number over limit";
  return tables.length > 5 ? refusal(230099, why) : undefined;
}

/** Feishu's open platform on loopback: the long connection that the real SDK dials, and the API. */
export async function startFeishu(now: () => number) {
  const sent: Sent[] = [];
  const tokens = new Set<string>();
  const names = new Map<string, string>();
  /** What looking a message up gives. */
  const history = new Map<string, object[]>();
  const resources = new Map<string, Uint8Array>();
  const reactions = new Map<string, string>();
  const recalled = new Set<string>();
  const offered = new Map<string, { message: Sent; value: object }>();
  const unacknowledged = new Map<string, object>();
  const answers: { code: number; data?: unknown }[] = [];
  const state = {
    limitNextForMs: 0,
    limitedUntilMs: 0,
    loses: undefined as "answer" | "send" | undefined,
    hasNameScope: true,
    nameCalls: 0,
    /** A message is not looked up until this resolves. */
    lookUpGate: undefined as Promise<void> | undefined,
    socketUrl: undefined as string | undefined,
    dials: 0,
  };
  let serial = 0;
  let lastEvent: object | undefined;
  let client: WebSocket | undefined;

  function write(id: string, event: object) {
    const fields = { type: "event", message_id: id, sum: "1", seq: "0", trace_id: id };
    const headers = Object.entries(fields).map(([key, value]) => ({ key, value }));
    const payload = Buffer.from(JSON.stringify(event));
    const frame = { SeqID: serial, LogID: 0, service: 7, method: 1, headers, payload };
    client?.send(Frame.encode(frame).finish());
  }

  function push(event: object) {
    const id = `push-${++serial}`;
    unacknowledged.set(id, event);
    write(id, event);
  }

  function eventOf(event_type: string, event: object) {
    return { schema: "2.0", header: { event_id: `event-${++serial}`, event_type }, event };
  }

  function keepButtons(message: Sent) {
    for (const value of valuesOf(message.content)) {
      offered.set(Object.values(value)[0]!, { message, value });
    }
  }

  function limit(chatId: string) {
    if (state.limitNextForMs > 0) state.limitedUntilMs = now() + state.limitNextForMs;
    state.limitNextForMs = 0;
    const reset = { "x-ogw-ratelimit-reset": String((state.limitedUntilMs - now()) / SECOND_MS) };
    if (now() < state.limitedUntilMs) {
      return refusal(99991400, "request trigger frequency limit", 429, reset);
    }
    const recent = sent.filter((each) => each.chatId === chatId && each.atMs > now() - SECOND_MS);
    return recent.length < 5 ? undefined : refusal(230020, "This triggers the frequency limit.");
  }

  async function post(c: Context, chatId: string, repliesTo?: string) {
    const { msg_type: type, content, uuid } = await c.req.json();
    const known = sent.find((each) => each.uuid === uuid && each.atMs > now() - HOUR_MS);
    if (known) return answer({ message_id: known.id });
    if (!(uuid?.length <= 50)) return refusal(230001, "invalid uuid");
    const refused = limit(chatId) ?? (type === "interactive" && refuseCard(await c.req.text()));
    if (refused) return refused;
    const message = { id: `om_${++serial}`, chatId, atMs: now(), repliesTo, uuid, type, content };
    if (state.loses !== "send") sent.push(message);
    if (type === "interactive") keepButtons(message);
    if (state.loses) c.env.incoming.socket.destroy();
    state.loses = undefined;
    return answer({ message_id: message.id });
  }

  const app: LoopbackApp = new Hono();
  app.post("/callback/ws/endpoint", async (c) => {
    const { AppID, AppSecret } = await c.req.json();
    state.dials += 1;
    if (AppID !== APP_ID || AppSecret !== SECRET) return refusal(514, "auth failed", 200);
    return answer({
      URL: `${state.socketUrl ?? server.socketUrl}/ws/v2?fpid=1&device_id=1&service_id=7`,
      ClientConfig: TIMES,
    });
  });
  const api = app.basePath("/open-apis");
  api.post("/auth/v3/tenant_access_token/internal", async (c) => {
    const { app_id, app_secret } = await c.req.json();
    if (app_id !== APP_ID || app_secret !== SECRET)
      return refusal(10014, "app secret invalid", 200);
    tokens.add(`Bearer t-${++serial}`);
    return c.json({ code: 0, tenant_access_token: `t-${serial}`, expire: 7200 });
  });
  api.use(async (c, next) =>
    tokens.has(c.req.header("authorization")!) ? next() : refusal(99991663, "Invalid access token"),
  );
  api.get("/bot/v3/info", (c) =>
    c.json({ code: 0, bot: { open_id: BOT_MENTION.id.open_id, app_name: BOT_MENTION.name } }),
  );
  api.post("/contact/v3/users/basic_batch", async (c) => {
    state.nameCalls += 1;
    if (!state.hasNameScope) return refusal(99991672, "Access denied.");
    const { user_ids: ids } = await c.req.json<{ user_ids: string[] }>();
    return answer({ users: ids.map((id) => ({ user_id: id, name: names.get(id) })) });
  });
  api.post("/im/v1/messages", async (c) => {
    const { receive_id: to } = await c.req.json();
    const isUser = c.req.query("receive_id_type") === "open_id";
    if (!to.startsWith(isUser ? "ou_" : "oc_")) return refusal(230001, "invalid receive_id");
    return post(c, isUser ? `oc_${to}` : to);
  });
  api.post("/im/v1/messages/:id/reply", (c) =>
    recalled.has(c.req.param("id"))
      ? refusal(230011, "The message is recalled.")
      : post(c, GROUP, c.req.param("id")),
  );
  api.patch("/im/v1/messages/:id", async (c) => {
    const message = sent.find(({ id }) => id === c.req.param("id"));
    if (!message || !JSON.parse(message.content).config.update_multi) {
      return refusal(230001, "This is no shared card.");
    }
    const refused = refuseCard(await c.req.text());
    if (refused) return refused;
    message.content = (await c.req.json()).content;
    keepButtons(message);
    return answer();
  });
  api.get("/im/v1/messages/:id", async (c) => {
    await state.lookUpGate;
    const items = history.get(c.req.param("id"));
    return items ? answer({ items }) : refusal(231003, "The message is not found.");
  });
  api.get("/im/v1/messages/:id/resources/:key", (c) => {
    const bytes = resources.get(c.req.param("key"));
    return bytes ? c.body(new Uint8Array(bytes)) : refusal(234003, "File not in message.");
  });
  api.post("/im/v1/messages/:id/reactions", async (c) => {
    reactions.set(`reaction-${++serial}`, (await c.req.json()).reaction_type.emoji_type);
    return answer({ reaction_id: [...reactions.keys()].at(-1) });
  });
  api.delete("/im/v1/messages/:id/reactions/:reaction", (c) => {
    reactions.delete(c.req.param("reaction"));
    return answer();
  });
  for (const kind of ["image", "file"]) {
    api.post(`/im/v1/${kind}s`, async (c) => {
      const form = await c.req.parseBody();
      if (!form[`${kind}_type`]) return refusal(234001, "Invalid request param.");
      const key = `${kind}_${++serial}`;
      resources.set(key, await (form[kind] as File).bytes());
      return answer({ [`${kind}_key`]: key });
    });
  }

  const server = await serveLoopback(app, (socket) => {
    socket.on("message", (bytes: Buffer) => {
      const { method, headers, payload } = Frame.toObject(Frame.decode(bytes));
      if (method === 0) {
        // The SDK misses what comes with the handshake, and Feishu would push that again in time.
        const isNew = client !== socket;
        client = socket;
        for (const [id, event] of isNew ? unacknowledged : []) write(id, event);
        const pong = {
          SeqID: 0,
          LogID: 0,
          service: 7,
          method: 0,
          payload: Buffer.from(JSON.stringify(TIMES)),
        };
        return socket.send(
          Frame.encode({ ...pong, headers: [{ key: "type", value: "pong" }] }).finish(),
        );
      }
      const { code, data } = JSON.parse(String(payload));
      answers.push({ code, data: data && JSON.parse(Buffer.from(data, "base64").toString()) });
      const id = headers.find(({ key }: { key: string }) => key === "message_id").value;
      if (code === 200) unacknowledged.delete(id);
    });
  });

  /** `fields` are further fields of the event's `message`. */
  function messageEvent(person: Person, text: string, where = "direct", fields = {}) {
    names.set(person.id, person.name);
    const isGroup = where === "group";
    return eventOf("im.message.receive_v1", {
      sender: { sender_type: "user", sender_id: { open_id: person.id } },
      message: {
        message_id: `om_${++serial}`,
        create_time: String(now()),
        chat_id: isGroup ? GROUP : `oc_${person.id}`,
        chat_type: isGroup ? "group" : "p2p",
        message_type: "text",
        content: JSON.stringify({ text: isGroup ? `${BOT_MENTION.key} ${text}` : text }),
        mentions: isGroup ? [BOT_MENTION] : undefined,
        ...fields,
      },
    });
  }

  function say(...said: Parameters<typeof messageEvent>) {
    lastEvent = messageEvent(...said);
    push(lastEvent);
  }

  return {
    config: { type: "feishu", clientId: APP_ID, clientSecret: SECRET, baseUrl: server.baseUrl },
    ...{ sent, history, resources, reactions, recalled, unacknowledged, answers, state, server },
    ...{ say, messageEvent },
    posted: () => sent.filter(({ type }) => type === "interactive").map(show),
    files: () =>
      sent.flatMap(({ type, content }) => resources.get(JSON.parse(content)[`${type}_key`]) ?? []),
    redeliver: () => push(lastEvent!),
    expireTokens: () => tokens.clear(),
    sendImage(person: Person, bytes: Uint8Array) {
      const image_key = `img_${++serial}`;
      resources.set(image_key, bytes);
      say(person, "", "direct", { message_type: "image", content: JSON.stringify({ image_key }) });
    },
    press(person: Person, shown: string) {
      const { message, value } = offered.get(shown)!;
      const context = { open_message_id: message.id, open_chat_id: message.chatId };
      const operator = { open_id: person.id };
      push(eventOf("card.action.trigger", { operator, action: { value, tag: "button" }, context }));
    },
  };
}
