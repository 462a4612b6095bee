import { pipeline } from "node:stream";
import type { AnyMessage, Stream } from "@agentclientprotocol/sdk";
import split from "split2";
import { MAX_AGENT_MESSAGE_CHARACTERS, MAX_AGENT_UNREAD_BYTES } from "../limits.ts";
import type { AgentChild } from "./agent-child.ts";

/**
 * JSON-RPC over an agent's pipes. The SDK's own framing reads as fast as the agent writes, so a
 * flood would fill the daemon's memory. This one reads on demand, and the flood waits in the pipe.
 */
export function messageStream({ stdin, stdout }: AgentChild): Stream {
  const messages = split("\n", toMessage, { maxLength: MAX_AGENT_MESSAGE_CHARACTERS });
  // A failure reaches the reader of `messages`, and closes the connection.
  pipeline(stdout, messages, () => {});
  return {
    readable: ReadableStream.from<AnyMessage>(messages),
    writable: new WritableStream({
      write(message) {
        if (stdin.writableLength > MAX_AGENT_UNREAD_BYTES) throw new Error("it reads no input");
        stdin.write(`${JSON.stringify(message)}\n`);
      },
    }),
  };
}

/** Agents and their wrappers print banners and logs among their messages. Those are passed over. */
function toMessage(line: string): AnyMessage | undefined {
  if (!line.includes('"jsonrpc"')) return undefined;
  try {
    return JSON.parse(line.trim());
  } catch {
    return undefined;
  }
}
