// An ACP agent that only says "Done.", so that the daemon alone is timed. Arguments: a port or
// nothing, and then `hung-wake` if it must never finish a wake.
import { randomUUID } from "node:crypto";
import { connect } from "node:net";
import { Readable, Writable } from "node:stream";
import * as acp from "@agentclientprotocol/sdk";
import { ENDLESS_PROMPT, HUNG_WAKE } from "../harness/sessions.ts";

const echoPort = Number(process.argv[2]);
const echo = echoPort ? connect({ host: "127.0.0.1", port: echoPort, noDelay: true }) : undefined;

async function hear(request: acp.PromptRequest): Promise<void> {
  const line = JSON.stringify(request.prompt);
  echo?.write(`${line}\n`);
  if (line.includes(ENDLESS_PROMPT)) await new Promise(() => {});
}

async function resume(): Promise<acp.ResumeSessionResponse> {
  if (process.argv[3] !== HUNG_WAKE) return {};
  echo?.write(`${HUNG_WAKE}\n`);
  return new Promise(() => {});
}

await acp
  .agent({ name: "bench" })
  .onRequest("initialize", () => ({
    protocolVersion: acp.PROTOCOL_VERSION,
    agentCapabilities: { sessionCapabilities: { resume: {} } },
  }))
  .onRequest("session/new", () => ({ sessionId: randomUUID() }))
  .onRequest("session/resume", resume)
  .onRequest("session/prompt", async ({ params, client }) => {
    await hear(params);
    await client.notify("session/update", {
      sessionId: params.sessionId,
      update: { sessionUpdate: "agent_message_chunk", content: { type: "text", text: "Done." } },
    });
    return { stopReason: "end_turn" };
  })
  .connect(acp.ndJsonStream(Writable.toWeb(process.stdout), Readable.toWeb(process.stdin))).closed;
process.exit(0);
