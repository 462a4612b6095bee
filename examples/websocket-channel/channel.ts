// A channel that streams, written as a third party would write one. It connects to a chat server
// and trades JSON frames with it, trusting it to say who a sender is. The server repeats a `message`
// until we answer `received`. We send a `chunk` for more of a reply in progress, and a `message` for
// a finished one, which the server answers with `posted` or `busy`.
import type { ChannelHost, OutgoingPart, Platform, Preview, SendResult } from "homeward/channel";

const RECONNECT_MS = 1000;
const ANSWER_TIMEOUT_MS = 10_000;

/** What the server sends: a person's message, or its answer to one of ours. */
type ServerFrame =
  | {
      type: "message";
      id: string;
      sentAtMs: number;
      chat: string;
      direct?: boolean;
      sender: { id: string; name: string };
      text: string;
    }
  | { type: "posted"; id: string }
  | { type: "busy"; id: string; retryAfterMs: number };

export default function createPlatform(
  { url }: Record<string, unknown>,
  host: ChannelHost,
): Platform {
  if (typeof url !== "string" || !/^wss?:\/\//.test(url) || !URL.canParse(url)) {
    throw new Error("options.url must be the chat server's ws:// or wss:// address.");
  }
  const awaitingAnswer = new Map<string, (result: SendResult) => void>();
  /** For each chat, the preview that is being streamed, as far as the server has it. */
  const streamed = new Map<string, Preview>();
  let socket: WebSocket | undefined;
  let reconnect: NodeJS.Timeout | undefined;

  function connect(): void {
    socket = new WebSocket(String(url));
    socket.onmessage = ({ data }) => {
      try {
        read(JSON.parse(data));
      } catch (error) {
        host.log.warn({ error: String(error) }, "A frame from the chat server was not taken");
      }
    };
    socket.onclose = () => {
      for (const answer of awaitingAnswer.values())
        answer({ outcome: "unclear", reason: "The connection closed." });
      streamed.clear();
      reconnect = setTimeout(connect, RECONNECT_MS);
    };
  }

  function write(frame: Record<string, string>): boolean {
    if (socket?.readyState !== WebSocket.OPEN) return false;
    socket.send(JSON.stringify(frame));
    return true;
  }

  function read(frame: ServerFrame): void {
    if (frame.type === "message") {
      const { id, sentAtMs, chat, direct, sender, text } = frame;
      host.receive({
        id,
        sentAtMs,
        thread: chat,
        address: chat,
        direct,
        sender,
        prompt: text,
        typed: text,
      });
      // Only now may the server forget it. One that comes twice is run once.
      write({ type: "received", id });
    } else if (frame.type === "posted") {
      awaitingAnswer.get(frame.id)?.({ outcome: "sent" });
    } else if (frame.type === "busy") {
      const { retryAfterMs } = frame;
      awaitingAnswer.get(frame.id)?.({
        outcome: "deferred",
        reason: "The server is busy.",
        retryAfterMs,
      });
    }
  }

  async function send({ address, text }: OutgoingPart): Promise<SendResult> {
    const id = crypto.randomUUID();
    if (!write({ type: "message", id, chat: address, text })) {
      return { outcome: "deferred", reason: "The chat server is not connected." };
    }
    const { promise, resolve } = Promise.withResolvers<SendResult>();
    awaitingAnswer.set(id, resolve);
    const timer = setTimeout(resolve, ANSWER_TIMEOUT_MS, {
      outcome: "unclear",
      reason: "The server did not answer.",
    });
    return promise.finally(() => {
      clearTimeout(timer);
      awaitingAnswer.delete(id);
    });
  }

  /** A preview holds all of its text so far, label first, so only the first chunk has the label. */
  function preview(next: Preview): void {
    const last = streamed.get(next.address);
    const text = next.text.slice(last?.id === next.id ? last.text.length : 0);
    if (write({ type: "chunk", id: next.id, chat: next.address, text }))
      streamed.set(next.address, next);
  }

  return {
    isPublic: false,
    dialect: {
      limit: { size: 4000, unit: "bytes" },
      escape: (text) => text,
      sentinel: "<no-reply/>",
    },
    send,
    preview,
    start: async () => connect(),
    async stop(): Promise<void> {
      clearTimeout(reconnect);
      if (socket) socket.onclose = null;
      socket?.close();
    },
  };
}
