import { MINUTE_MS } from "@homeward/base";
import { type LoopbackApp, serveLoopback } from "@homeward/testkit/loopback-server.ts";
import { Hono } from "hono";
import type { WebSocket } from "ws";
import type { Person, Posted } from "../../channel-tests/index.ts";
import { shownMarkdown } from "../../chat/outbox/markdown.fixture.ts";

export const GROUP = "cidGroup/80y1V5==";
export const BOT_ID = "$:LWCP_v1:$bot";
const [CLIENT_ID, SECRET] = ["dingloopback", "loopback-secret"];
const MESSAGES = "/v1.0/im/bot/messages/get";
const WEBHOOK_LIFE_MS = 90 * MINUTE_MS;

interface Sent {
  via: "webhook" | "robot" | "card";
  chat: string;
  atMs: number;
  text: string;
  title?: string;
  /** The markup that mentions someone, with their id. */
  mentions: Record<string, string>;
  card?: { id: string; fields: Record<string, string>; isFinal: boolean; offered: Set<string> };
}

interface Frame {
  type: string;
  headers: { topic: string; messageId: string };
  data: string;
}

function refusal(status: number, code: string, message = code) {
  return Response.json({ code, message, requestid: "1" }, { status });
}

function buttonsOf({ id, fields }: NonNullable<Sent["card"]>): string[] {
  if (fields.stop_action === "true") return [`${id}:stop`];
  if (fields.card_status !== "pending") return [];
  return JSON.parse(fields.form!).fields[0].options.map(
    ({ value }: { value: string }) => `${id}:${value}`,
  );
}

function show({ text, mentions, card }: Sent): Posted {
  const start = /^(@\w+|<a atId=\w+>.*?<\/a>)/.exec(text)?.[0] ?? "";
  const mention = mentions[start.replace(/>.*/, ">")];
  const shown = shownMarkdown(mention ? text.slice(start.length) : text);
  const isStreaming = card?.fields.flowStatus === "2";
  const buttons = card && buttonsOf(card);
  return { sent: text, shown, mention, buttons, isStreaming };
}

/** DingTalk's two API hosts and its Stream gateway, on one loopback port. */
export async function startDingTalk(now: () => number) {
  const sent: Sent[] = [];
  const files: { msgKey: string; fields: Record<string, string>; bytes: Uint8Array }[] = [];
  const answers: Record<string, unknown>[] = [];
  const [tokens, tickets] = [new Set<string>(), new Set<string>()];
  const webhooks = new Map<string, { chat: string; expiresAtMs: number }>();
  const uploads = new Map<string, Uint8Array>();
  const downloads = new Map<string, Uint8Array>();
  const unacknowledged = new Map<string, Frame>();
  const state = {
    limitNextForMs: 0,
    limitedUntilMs: 0,
    losesNextAnswer: false,
    /** Answers the next call under `/v1.0` in its place. */
    nextAnswer: undefined as Response | undefined,
    fileHost: undefined as string | undefined,
    dials: 0,
  };
  let serial = 0;
  let lastMessage: object | undefined;
  let client: WebSocket | undefined;

  function issue(into: Set<string>) {
    const value = `issued+${++serial}`;
    into.add(value);
    return value;
  }

  function push(topic: string, data: object, type = "CALLBACK") {
    const headers = { topic, messageId: `frame-${++serial}`, contentType: "application/json" };
    const frame = { specVersion: "1.0", type, headers, data: JSON.stringify(data) };
    if (type === "CALLBACK") unacknowledged.set(headers.messageId, frame);
    client?.send(JSON.stringify(frame));
  }

  function isLimited() {
    if (state.limitNextForMs > 0) state.limitedUntilMs = now() + state.limitNextForMs;
    state.limitNextForMs = 0;
    return now() < state.limitedUntilMs;
  }

  function post(message: Omit<Sent, "atMs">, hangUp: () => void) {
    sent.push({ ...message, atMs: now() });
    if (state.losesNextAnswer) hangUp();
    state.losesNextAnswer = false;
  }

  function cardOf(outTrackId: string) {
    return sent.find(({ card }) => card?.id === outTrackId);
  }

  function setFields(message: Sent, fields: Record<string, string>) {
    const card = message.card!;
    Object.assign(card.fields, fields);
    message.text = card.fields.content ?? card.fields.question_desc!;
    for (const value of buttonsOf(card)) card.offered.add(value);
  }

  const app: LoopbackApp = new Hono();
  app.get("/gettoken", (c) =>
    c.req.query("appkey") === CLIENT_ID && c.req.query("appsecret") === SECRET
      ? c.json({ errcode: 0, errmsg: "ok", access_token: issue(tokens), expires_in: 7200 })
      : c.json({ errcode: 40089, errmsg: "不合法的corpid或corpsecret" }),
  );
  app.post("/v1.0/gateway/connections/open", async (c) => {
    const { clientId, clientSecret, subscriptions } = await c.req.json();
    state.dials += 1;
    if (clientId !== CLIENT_ID || clientSecret !== SECRET) return refusal(401, "authFailed");
    if (!JSON.stringify(subscriptions).includes(MESSAGES)) return refusal(400, "invalidParameter");
    return c.json({ endpoint: `${server.socketUrl}/connect`, ticket: issue(tickets) });
  });
  app.post("/robot/sendBySession", async (c) => {
    const { markdown, at } = await c.req.json();
    const { chat = "", expiresAtMs = 0 } = webhooks.get(c.req.query("session")!) ?? {};
    if (now() >= expiresAtMs) return c.json({ errcode: 300001, errmsg: "session 不存在" });
    const recent = sent.filter((each) => each.chat === chat && each.atMs > now() - MINUTE_MS);
    if (isLimited() || recent.length >= 20) {
      return c.json({ errcode: 130101, errmsg: "send too fast, exceed 20 times per minute" });
    }
    if (!markdown.title) return c.json({ errcode: 400403, errmsg: "参数 markdown.title 缺失" });
    const mentions = Object.fromEntries((at.atUserIds ?? []).map((id: string) => [`@${id}`, id]));
    post({ via: "webhook", chat, ...markdown, mentions }, () => c.env.incoming.socket.destroy());
    return c.json({ errcode: 0, errmsg: "ok" });
  });
  app.post("/media/upload", async (c) => {
    if (!tokens.has(c.req.query("access_token")!)) return c.json({ errcode: 40014 });
    const mediaId = `@media-${++serial}`;
    uploads.set(mediaId, await ((await c.req.parseBody()).media as File).bytes());
    return c.json({ errcode: 0, media_id: mediaId, type: c.req.query("type") });
  });
  app.get("/files/:code", (c) => c.body(new Uint8Array(downloads.get(c.req.param("code"))!)));

  app.use("/v1.0/*", async (c, next) => {
    if (!tokens.has(c.req.header("x-acs-dingtalk-access-token")!)) {
      return refusal(401, "InvalidAuthentication", "不合法的access_token");
    }
    const { nextAnswer } = state;
    state.nextAnswer = undefined;
    return nextAnswer ?? next();
  });
  app.post("/v1.0/robot/messageFiles/download", async (c) => {
    const { downloadCode } = await c.req.json();
    return c.json({ downloadUrl: `${state.fileHost ?? server.baseUrl}/files/${downloadCode}` });
  });
  app.post("/v1.0/robot/:kind/:verb", async (c) => {
    const { robotCode, msgKey, msgParam, openConversationId, userIds } = await c.req.json();
    const chat = c.req.path.endsWith("/groupMessages/send") ? openConversationId : userIds?.[0];
    if (robotCode !== CLIENT_ID || !chat) return refusal(400, "invalidParameter");
    if (isLimited()) return refusal(403, "Forbidden.AccessDenied.QpsLimitForAppkeyAndApi");
    const fields = JSON.parse(msgParam);
    const bytes = uploads.get(fields.mediaId ?? fields.photoURL);
    if (bytes) files.push({ msgKey, fields, bytes });
    else if (msgKey !== "sampleMarkdown") return refusal(400, "invalidParameter.msgParam.invalid");
    else {
      post({ via: "robot", chat, ...fields, mentions: {} }, () => c.env.incoming.socket.destroy());
    }
    return c.json({
      processQueryKey: "key",
      invalidStaffIdList: [],
      flowControlledStaffIdList: [],
    });
  });
  app.use("/v1.0/card/*", async (c, next) => {
    const values = Object.values((await c.req.json()).cardData?.cardParamMap ?? {});
    if (values.some((value) => typeof value !== "string")) return refusal(400, "param.invalid");
    return isLimited() ? refusal(403, "Forbidden.AccessDenied.QpsLimitForApi") : next();
  });
  app.post("/v1.0/card/instances/createAndDeliver", async (c) => {
    const body = await c.req.json();
    const [, space, chat] = /^dtv1\.card\/\/IM_(GROUP|ROBOT)\.(.+)$/.exec(body.openSpaceId) ?? [];
    const model = body[space === "GROUP" ? "imGroupOpenDeliverModel" : "imRobotOpenDeliverModel"];
    if (!chat || model?.robotCode !== CLIENT_ID || body.callbackType !== "STREAM") {
      return refusal(400, "param.invalid");
    }
    const ids: string[] = body.cardAtUserIds ?? [];
    const mentions = Object.fromEntries(ids.map((id) => [`<a atId=${id}>`, id]));
    const card = { id: body.outTrackId, fields: {}, isFinal: false, offered: new Set<string>() };
    post({ via: "card", chat, text: "", mentions, card }, () => c.env.incoming.socket.destroy());
    setFields(sent.at(-1)!, body.cardData.cardParamMap);
    return c.json({ success: true, result: { deliverResults: [{ success: true }] } });
  });
  app.put("/v1.0/card/streaming", async (c) => {
    const { outTrackId, key, content, isFull, isFinalize } = await c.req.json();
    const message = cardOf(outTrackId);
    if (!message || message.card!.isFinal || !isFull) return refusal(400, "param.stream.invalid");
    message.card!.isFinal = isFinalize;
    setFields(message, { [key]: content });
    return c.json({ success: true });
  });
  app.put("/v1.0/card/instances", async (c) => {
    const { outTrackId, cardData } = await c.req.json();
    const message = cardOf(outTrackId);
    if (!message) return refusal(400, "param.cardNotExist");
    setFields(message, cardData.cardParamMap);
    return c.json({ success: true });
  });

  const server = await serveLoopback(app, (socket, url) => {
    if (!tickets.delete(url.searchParams.get("ticket")!)) return socket.terminate();
    client = socket;
    socket.on("message", (bytes) => {
      const answer = JSON.parse(String(bytes));
      answers.push(answer);
      if (answer.code === 200) unacknowledged.delete(answer.headers.messageId);
    });
    for (const frame of unacknowledged.values()) socket.send(JSON.stringify(frame));
  });

  /** `fields` are further fields of the robot's callback. */
  function say(person: Person, content: string, where = "direct", fields = {}) {
    const session = `session-${++serial}`;
    const expiresAtMs = now() + WEBHOOK_LIFE_MS;
    webhooks.set(session, { chat: where === "direct" ? person.id : GROUP, expiresAtMs });
    lastMessage = {
      msgId: `msg${serial}==`,
      createAt: now(),
      ...(where === "direct"
        ? { conversationType: "1", conversationId: `cid${person.id}` }
        : { conversationType: "2", conversationId: GROUP, isInAtList: true }),
      senderId: `$:LWCP_v1:$${person.id}`,
      senderStaffId: person.id,
      senderNick: person.name,
      chatbotUserId: BOT_ID,
      sessionWebhook: `${server.baseUrl}/robot/sendBySession?session=${session}`,
      sessionWebhookExpiredTime: expiresAtMs,
      msgtype: "text",
      text: { content: ` ${content}` },
      ...fields,
    };
    push(MESSAGES, lastMessage);
  }

  function act(person: Person, outTrackId: string, cardPrivateData: object) {
    const content = JSON.stringify({ cardPrivateData });
    push("/v1.0/card/instances/callback", { outTrackId, userId: person.id, content });
  }

  return {
    config: {
      type: "dingtalk",
      clientId: CLIENT_ID,
      clientSecret: SECRET,
      baseUrl: server.baseUrl,
    },
    ...{ sent, files, answers, unacknowledged, webhooks, downloads, state, server, say, act, push },
    posted: () => sent.map(show),
    redeliver: () => push(MESSAGES, lastMessage!),
    expireTokens: () => tokens.clear(),
    sendImage(person: Person, bytes: Uint8Array) {
      const downloadCode = `code${++serial}`;
      downloads.set(downloadCode, bytes);
      say(person, "", "direct", { msgtype: "picture", text: undefined, content: { downloadCode } });
    },
    press(person: Person, value: string) {
      const { id } = sent.find(({ card }) => card?.offered.has(value))!.card!;
      const action = value.slice(id.length + 1);
      if (action === "stop") act(person, id, { actionIds: ["btn_stop"], params: {} });
      else act(person, id, { actionIds: ["1"], params: { form: { decision: [action] } } });
    },
  };
}
