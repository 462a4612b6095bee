import { DAY_MS, parseJson, SECOND_MS } from "@homeward/base";
import { z } from "zod";
import type { ChannelStorage } from "../../chat/state/storage.ts";
import type { Link, Socket } from "../../chat/wire/link.ts";
import type { QqApi } from "./api.ts";

const OP = {
  event: 0,
  heartbeat: 1,
  identify: 2,
  resume: 6,
  redial: 7,
  invalidSession: 9,
  hello: 10,
  heartbeatAnswer: 11,
};
/** Groups and direct chats, and buttons. */
const INTENTS = (1 << 25) | (1 << 26);
/** Every other code of QQ's own, from 4000 up, ends the session. */
const RESUMABLE_CLOSES = [4008, 4009];
const FINAL_CLOSES: Record<number, string> = {
  4914: "QQ has delisted this bot, which may now use only the sandbox. Set sandbox: true.",
  4915: "QQ has banned this bot.",
};

const frameSchema = z.object({
  op: z.number(),
  d: z.unknown().optional(),
  s: z.number().nullish(),
  t: z.string().nullish(),
  id: z.string().optional(),
});
const helloSchema = z.object({ heartbeat_interval: z.number().min(SECOND_MS) });
const readySchema = z.object({ session_id: z.string() });

export type Frame = z.output<typeof frameSchema>;

interface Session {
  session_id: string;
  /** Of the last event that is stored. A resume replays all after it, and nothing else acknowledges. */
  seq: number;
}

/** Resolves once the session is open. If `onEvent` throws, the next connection gets that event again. */
export async function openGateway(
  link: Link,
  { api, storage }: { api: QqApi; storage: ChannelStorage },
  onEvent: (frame: Frame) => void,
): Promise<void> {
  const { url } = await api.read("/gateway", z.object({ url: z.string() }));
  const token = `QQBot ${await api.token.get()}`;
  const opened = Promise.withResolvers<void>();
  let session: Session | undefined = JSON.parse(storage.get("session") ?? "null") ?? undefined;
  let isAnswered = true;

  function logIn(hello: unknown, socket: Socket): void {
    const send = (op: number, d: unknown): void => socket.send(JSON.stringify({ op, d }));
    if (session) send(OP.resume, { token, ...session });
    else send(OP.identify, { token, intents: INTENTS, shard: [0, 1] });
    link.every(helloSchema.parse(hello).heartbeat_interval, () => {
      if (!isAnswered) throw new Error("QQ has stopped answering heartbeats.");
      isAnswered = false;
      send(OP.heartbeat, session?.seq ?? null);
    });
  }

  function take(frame: Frame): void {
    if (frame.t === "READY") session = { ...readySchema.parse(frame.d), seq: 0 };
    onEvent(frame);
    if (session && frame.s) {
      session = { ...session, seq: frame.s };
      storage.set("session", JSON.stringify(session));
    }
    if (frame.t === "READY" || frame.t === "RESUMED") opened.resolve();
  }

  function onMessage(data: string | Uint8Array, socket: Socket): void {
    const frame = frameSchema.safeParse(parseJson(String(data))).data;
    if (frame?.op === OP.event) take(frame);
    if (frame?.op === OP.hello) logIn(frame.d, socket);
    if (frame?.op === OP.heartbeatAnswer) isAnswered = true;
    if (frame?.op === OP.redial) link.drop("QQ asked for a new connection.");
    if (frame?.op === OP.invalidSession) {
      storage.delete("session");
      link.drop("QQ no longer knows the session.");
    }
  }

  function onClose(code: number): void {
    const final = FINAL_CLOSES[code];
    if (final) link.drop(final, { retryAfterMs: DAY_MS });
    if (code >= 4000 && !RESUMABLE_CLOSES.includes(code)) storage.delete("session");
  }

  link.signal.addEventListener("abort", () => opened.resolve());
  await link.openSocket(url, { onMessage, onClose });
  await opened.promise;
}
