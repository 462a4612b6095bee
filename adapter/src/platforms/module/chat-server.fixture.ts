import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { WebSocketServer } from "ws";

interface Frame {
  type: "message" | "chunk" | "received";
  id: string;
  chat: string;
  text: string;
}

/** The other end of the WebSocket example: a chat server that repeats what was not acknowledged. */
export async function startChatServer(now: () => number) {
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  const frames: Frame[] = [];
  const faults: ("lose-answer" | { waitMs: number })[] = [];
  const unacknowledged = new Map<string, string>();

  server.on("connection", (socket) => {
    for (const frame of unacknowledged.values()) socket.send(frame);
    socket.on("message", (data) => {
      const frame: Frame = JSON.parse(String(data));
      if (frame.type === "received") return unacknowledged.delete(frame.id);
      if (frame.type === "chunk") return frames.push(frame);
      const fault = faults.shift();
      if (typeof fault === "object") {
        return socket.send(
          JSON.stringify({ type: "busy", id: frame.id, retryAfterMs: fault.waitMs }),
        );
      }
      frames.push(frame);
      if (fault === "lose-answer") return socket.terminate();
      socket.send(JSON.stringify({ type: "posted", id: frame.id }));
    });
  });
  await once(server, "listening");

  return {
    url: `ws://127.0.0.1:${(server.address() as AddressInfo).port}`,
    faults,
    texts: (type: "message" | "chunk") =>
      frames.filter((frame) => frame.type === type).map(({ text }) => text),
    say(sender: { id: string; name: string }, text: string, where = "direct") {
      const id = crypto.randomUUID();
      const direct = where === "direct";
      const chat = direct ? sender.id : "lobby";
      const frame = JSON.stringify({
        type: "message",
        id,
        sentAtMs: now(),
        chat,
        direct,
        sender,
        text,
      });
      unacknowledged.set(id, frame);
      for (const socket of server.clients) socket.send(frame);
    },
    async close() {
      for (const socket of server.clients) socket.terminate();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}
