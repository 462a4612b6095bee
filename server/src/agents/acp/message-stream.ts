import type { AnyMessage, Stream } from "@agentclientprotocol/sdk";
import { parseJson } from "@homeward/base";
import split from "split2";
import { MAX_AGENT_MESSAGE_CHARACTERS, MAX_AGENT_UNREAD_BYTES } from "../../limits.ts";
import type { AgentChild } from "./agent-child.ts";

/**
 * JSON-RPC over an agent's pipes. The SDK's own framing reads as fast as the agent writes, so a
 * flood would fill the daemon's memory. This one reads on demand, and the flood waits in the pipe.
 */
export function messageStream({ stdin, stdout, end }: AgentChild): Stream {
  const messages = split("\n", toMessage, { maxLength: MAX_AGENT_MESSAGE_CHARACTERS });
  messages.on("error", () => end("it wrote a line that was too long"));
  stdout.on("close", () => messages.end()).pipe(messages, { end: false });
  return {
    readable: ReadableStream.from<AnyMessage>(messages),
    writable: new WritableStream({
      write(message) {
        if (stdin.writableLength > MAX_AGENT_UNREAD_BYTES) end("it did not read its input");
        else stdin.write(`${JSON.stringify(message)}\n`);
      },
    }),
  };
}

/** Agents and their wrappers print banners and logs among their messages. Those are passed over. */
function toMessage(line: string): AnyMessage | undefined {
  const text = lastObjectOf(line.trimEnd());
  return text.includes('"jsonrpc"') ? (parseJson(text) as AnyMessage | undefined) : undefined;
}

/**
 * Output with no final newline shares its line with the next message. It can hold stray quotes and
 * braces, so the message's start is found by matching braces from the end.
 */
function lastObjectOf(line: string): string {
  let depth = 0;
  let inString = false;
  for (let at = line.length - 1; at >= 0; at -= 1) {
    const character = line[at];
    // Read backwards, a string ends at its opening quote, which never follows a backslash.
    if (character === '"') inString = !inString || line[at - 1] === "\\";
    else if (!inString && character === "}") depth += 1;
    else if (!inString && character === "{") depth -= 1;
    if (depth === 0) return line.slice(at);
  }
  return "";
}
