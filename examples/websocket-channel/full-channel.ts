// channel.ts on the full API, without its streaming. Homeward keeps the socket: it dials again, backs
// off and shows the state. Each member of a `FullPlatform` types its own arguments and its result.
import type { FullHost, FullPlatform, Message, SendResult } from "homeward/channel";

const ANSWER_TIMEOUT_MS = 10_000;

type ServerFrame =
  | ({ type: "message"; chat: string; text: string } & Pick<
      Message,
      "id" | "sentAtMs" | "direct" | "sender"
    >)
  | { type: "posted"; id: string }
  | { type: "busy"; id: string; retryAfterMs: number };

export default function createPlatform(
  { url }: Record<string, unknown>,
  host: FullHost,
): FullPlatform {
  if (typeof url !== "string" || !/^wss?:\/\//.test(url) || !URL.canParse(url)) {
    throw new Error("options.url must be the chat server's ws:// or wss:// address.");
  }
  const awaitingAnswer = new Map<string, (result: SendResult) => void>();
  let socket: { send(data: string): void } | undefined;

  function read(frame: ServerFrame, answer: (frame: object) => void): void {
    if (frame.type === "message") {
      const { chat, text, ...rest } = frame;
      host.receive({ ...rest, thread: chat, address: chat, prompt: text, typed: text });
      answer({ type: "received", id: frame.id });
    } else if (frame.type === "posted") {
      awaitingAnswer.get(frame.id)?.({ outcome: "sent" });
    } else if (frame.type === "busy") {
      const { id, retryAfterMs } = frame;
      awaitingAnswer.get(id)?.({
        outcome: "deferred",
        reason: "The server is busy.",
        retryAfterMs,
      });
    }
  }

  return {
    isPublic: false,
    dialect: {
      limit: { size: 4000, unit: "bytes" },
      escape: (text) => text,
      sentinel: "<no-reply/>",
    },
    async connect(link): Promise<void> {
      const opened = await link.openSocket(url, {
        onMessage: (data, own) =>
          read(JSON.parse(String(data)), (frame) => own.send(JSON.stringify(frame))),
      });
      link.signal.throwIfAborted();
      socket = opened;
      link.signal.addEventListener("abort", () => {
        socket = undefined;
        for (const answer of awaitingAnswer.values())
          answer({ outcome: "unclear", reason: "The connection closed." });
      });
    },
    async send({ id, address, text }): Promise<SendResult> {
      if (!socket) return { outcome: "deferred", reason: "The chat server is not connected." };
      const { promise, resolve } = Promise.withResolvers<SendResult>();
      awaitingAnswer.set(id, resolve);
      socket.send(JSON.stringify({ type: "message", id, chat: address, text }));
      const cancel = host.after(ANSWER_TIMEOUT_MS, () =>
        resolve({ outcome: "unclear", reason: "The server did not answer." }),
      );
      return promise.finally(() => {
        cancel();
        awaitingAnswer.delete(id);
      });
    },
  };
}
