import { HOUR_MS, isoTime, MINUTE_MS } from "@homeward/base";
import { type LoopbackApp, serveLoopback } from "@homeward/testkit/loopback-server.ts";
import { Hono } from "hono";
import type { WebSocket } from "ws";
import { shownMarkdown } from "../../chat/outbox/markdown.fixture.ts";

const APP = { appId: "102000001", clientSecret: "qq-loopback-secret" };
export const GROUP = "C9F778FE6ADF";
const REPLIES_PER_MESSAGE = 5;
const WINDOW_MS: Record<string, number> = { users: HOUR_MS, groups: 5 * MINUTE_MS };
const MESSAGES_INTENT = 1 << 25;

interface KeyboardButton {
  action: { type: number; data: string };
}

interface SendBody {
  msg_type: number;
  content?: string;
  markdown?: { content: string };
  keyboard?: { content: { rows: { buttons: KeyboardButton[] }[] } };
  msg_id?: string;
  event_id?: string;
  msg_seq?: number;
}

interface QqMessage {
  chat: string;
  sent: string;
  shown: string;
  /** The data of each. */
  buttons: string[];
  body: SendBody;
}

type Fault = "lose-answer" | "lose-request" | { waitMs: number } | { code: number };

function refusal(status: number, code: number, message: string): Response {
  return Response.json({ code, err_code: code, message }, { status });
}

/** QQ's bot API and gateway on loopback, which hold a bot to the documented reply windows. */
export async function startQq(now: () => number) {
  const messages: QqMessage[] = [];
  const faults: Fault[] = [];
  const granted = { markdown: true, keyboard: true, links: true, unprompted: false };
  const state = {
    token: 1,
    heldUntilMs: 0,
    answersHeartbeats: true,
    closesWith: 0,
    timesWindows: true,
  };
  /** Each frame that the gateway has had from the bot. */
  const frames: { op: number; d: unknown }[] = [];
  const pressAnswers = new Map<string, number>();
  const prompts = new Map<string, { chat: string; atMs: number; seqs: Set<number> }>();
  const files = new Map<string, Uint8Array<ArrayBuffer>>();
  const session = { id: "", socket: undefined as WebSocket | undefined, events: [] as string[] };
  let unheard: object[] = [];
  let lastId = 0;

  const authorization = () => `QQBot token-${state.token}`;

  function judgeWindow(kind: string, chat: string, body: SendBody): Response | undefined {
    const id = body.msg_id ?? body.event_id;
    if (id === undefined) {
      return granted.unprompted ? undefined : refusal(400, 40034105, "主动消息失败, 无权限");
    }
    const prompt = prompts.get(id);
    if (prompt?.chat !== chat) return refusal(400, 40034024, "请求参数msg_id无效或越权");
    const isLate = state.timesWindows && now() - prompt.atMs > (WINDOW_MS[kind] ?? 0);
    if (isLate || prompt.atMs < 0) return refusal(400, 40034005, "msg_id已过期");
    if (prompt.seqs.has(body.msg_seq ?? 1)) return refusal(400, 40054005, "消息被去重");
    if (prompt.seqs.size >= REPLIES_PER_MESSAGE) return refusal(400, 40034128, "回复次数超限");
    return undefined;
  }

  function judgeContent({ markdown, keyboard }: SendBody, sent: string): Response | undefined {
    if (markdown && !granted.markdown) return refusal(400, 50056, "不允许发送 markdown content");
    if (keyboard && !(markdown && granted.keyboard)) return refusal(400, 304057, "not allowed");
    if (/https?:\/\//.test(markdown ? shownMarkdown(sent) : sent) && !granted.links) {
      return refusal(400, 304003, "url not allowed");
    }
    return undefined;
  }

  function post(kind: string, chat: string, body: SendBody, hangUp: () => void): Response {
    const fault = now() < state.heldUntilMs ? undefined : faults.shift();
    if (typeof fault === "object") {
      if ("code" in fault) return refusal(400, fault.code, "refused");
      state.heldUntilMs = now() + fault.waitMs;
    }
    if (now() < state.heldUntilMs) return refusal(429, 22009, "msg limit exceed");
    if (typeof fault === "string") hangUp();
    if (fault === "lose-request") return new Response();
    const sent = (body.msg_type === 2 ? body.markdown?.content : body.content) ?? "";
    const refused = judgeWindow(kind, chat, body) ?? judgeContent(body, sent);
    if (refused) return refused;
    prompts.get(body.msg_id ?? body.event_id ?? "")?.seqs.add(body.msg_seq ?? 1);
    const buttons = (body.keyboard?.content.rows ?? [])
      .flatMap((row) => row.buttons)
      .map(({ action }) => action.data);
    const shown = body.msg_type === 2 ? shownMarkdown(sent) : sent;
    messages.push({ chat, sent, shown, buttons, body });
    return Response.json({ id: `sent-${++lastId}`, timestamp: isoTime(now()) });
  }

  const app: LoopbackApp = new Hono();
  app.post("/app/getAppAccessToken", async (c) => {
    const { appId, clientSecret } = await c.req.json();
    // A wrong secret is answered with status 200, and the token's life is a string.
    return appId === APP.appId && clientSecret === APP.clientSecret
      ? c.json({ access_token: `token-${state.token}`, expires_in: "7200" })
      : c.json({ code: 100016, message: "invalid appid or secret" });
  });
  app.get("/files/:id", (c) => new Response(files.get(c.req.param("id"))));
  app.use(async (c, next) => {
    if (c.req.header("authorization") === authorization()) return next();
    return refusal(401, 11244, "token not exist or expire");
  });
  app.get("/gateway", (c) => c.json({ url: `${server.socketUrl}/websocket` }));
  app.get("/users/@me", (c) => c.json({ id: "11586990140073229091", username: "Homeward" }));
  app.post("/v2/:kind/:chat/messages", async (c) => {
    const { kind, chat } = c.req.param();
    return post(kind, chat, await c.req.json(), () => c.env.incoming.socket.destroy());
  });
  app.put("/interactions/:id", async (c) => {
    pressAnswers.set(c.req.param("id"), (await c.req.json()).code);
    return c.body(null, 204);
  });

  /** A session keeps its events, and a resume replays them. What precedes any session waits for one. */
  function dispatch(event: object): void {
    if (session.id === "") return void unheard.push(event);
    const frame = JSON.stringify({ op: 0, s: session.events.length + 1, ...event });
    session.events.push(frame);
    session.socket?.send(frame);
  }

  function identify(socket: WebSocket, { intents }: { intents: number }) {
    if (!(intents & MESSAGES_INTENT)) return socket.close(4013);
    Object.assign(session, { id: `session-${++lastId}`, socket, events: [] });
    dispatch({ t: "READY", d: { session_id: session.id, user: { username: "Homeward" } } });
    for (const event of unheard) dispatch(event);
    unheard = [];
  }

  function resume(socket: WebSocket, asked: { session_id: string; seq: number }) {
    if (asked.session_id !== session.id) return socket.send(JSON.stringify({ op: 9, d: false }));
    session.socket = socket;
    for (const frame of session.events.slice(asked.seq)) socket.send(frame);
    dispatch({ t: "RESUMED", d: "" });
  }

  const server = await serveLoopback(app, (socket) => {
    socket.send(JSON.stringify({ op: 10, d: { heartbeat_interval: 41_250 } }));
    socket.on("message", (data) => {
      const { op, d } = JSON.parse(String(data));
      frames.push({ op, d });
      if (op === 1) return state.answersHeartbeats && socket.send(JSON.stringify({ op: 11 }));
      if (state.closesWith) return socket.close(state.closesWith);
      if (d.token !== authorization()) return socket.close(4004, "Authentication fail");
      return op === 2 ? identify(socket, d) : resume(socket, d);
    });
  });

  return {
    config: { type: "qq", appID: APP.appId, appSecret: APP.clientSecret, baseUrl: server.baseUrl },
    ...{ server, messages, faults, granted, state, frames, pressAnswers, session, dispatch },
    /** `where` is "direct", "group", or "overheard" for a group's message that has its own event. */
    say(person: { id: string; name?: string }, text: string, where = "direct", fields = {}) {
      const direct = where === "direct";
      const d = {
        id: `ROBOT1.0_${++lastId}`,
        author: { [direct ? "user_openid" : "member_openid"]: person.id, username: person.name },
        content: direct ? text : ` ${text}`,
        timestamp: isoTime(now()),
        ...(!direct && { group_openid: GROUP }),
        ...fields,
      };
      const inGroup = where === "group" ? "GROUP_AT_MESSAGE_CREATE" : "GROUP_MESSAGE_CREATE";
      prompts.set(d.id, { chat: direct ? person.id : GROUP, atMs: now(), seqs: new Set() });
      dispatch({ t: direct ? "C2C_MESSAGE_CREATE" : inGroup, d });
      return d;
    },
    shutWindows() {
      for (const prompt of prompts.values()) prompt.atMs = -1;
    },
    /** An entry for a message's `attachments`. */
    holdFile(filename: string, bytes: Uint8Array, content_type = "file") {
      files.set(String(++lastId), new Uint8Array(bytes));
      const url = `${server.baseUrl}/files/${lastId}`;
      return { content_type, filename, size: bytes.length, url };
    },
    /** Returns the id under which the press is answered. */
    press(person: { id: string }, value: string, spelling = "resolved") {
      const { chat } = messages.find(({ buttons }) => buttons.includes(value))!;
      const id = `press-${++lastId}`;
      const place =
        chat === person.id
          ? { chat_type: 2, user_openid: chat }
          : { chat_type: 1, group_openid: chat, group_member_openid: person.id };
      const d = { id, type: 11, ...place, data: { [spelling]: { button_data: value } } };
      prompts.set(`INTERACTION_CREATE:${id}`, { chat, atMs: now(), seqs: new Set() });
      dispatch({ t: "INTERACTION_CREATE", id: `INTERACTION_CREATE:${id}`, d });
      return id;
    },
  };
}
