// An ACP agent that does nothing, so that only the daemon is timed. Argument: a port, or nothing.
import { randomUUID } from "node:crypto";
import { connect } from "node:net";
import { Readable, Writable } from "node:stream";
import * as acp from "@agentclientprotocol/sdk";
import { ENDLESS_PROMPT } from "../harness/sessions.ts";

const echoPort = Number(process.argv[2]);
const echo = echoPort ? connect({ host: "127.0.0.1", port: echoPort, noDelay: true }) : undefined;

async function prompt(request: acp.PromptRequest): Promise<acp.PromptResponse> {
  const line = JSON.stringify(request.prompt);
  echo?.write(`${line}\n`);
  if (line.includes(ENDLESS_PROMPT)) await new Promise(() => {});
  return { stopReason: "end_turn" };
}

await acp
  .agent({ name: "bench" })
  .onRequest("initialize", () => ({ protocolVersion: acp.PROTOCOL_VERSION }))
  .onRequest("session/new", () => ({ sessionId: randomUUID() }))
  .onRequest("session/prompt", ({ params }) => prompt(params))
  .connect(acp.ndJsonStream(Writable.toWeb(process.stdout), Readable.toWeb(process.stdin))).closed;
process.exit(0);
