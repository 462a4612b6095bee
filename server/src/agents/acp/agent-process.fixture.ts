// An ACP agent written by hand, so that it can break the protocol. A prompt's text says how.
import { spawn } from "node:child_process";
import { writeSync } from "node:fs";
import { createInterface } from "node:readline";

const quirks = new Set(process.argv.slice(2));
const modes = { currentModeId: "ask", availableModes: [{ id: "ask", name: "Ask" }] };
let promptId: unknown;

function write(text: string) {
  process.stdout.write(text);
}

const send = (message: object) => write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
const endTurn = (stopReason = "end_turn") => send({ id: promptId, result: { stopReason } });

function say(text: string) {
  const update = { sessionUpdate: "agent_message_chunk", content: { type: "text", text } };
  send({ method: "session/update", params: { sessionId: "known", update } });
}

const turns: Record<string, () => void> = {
  hold: () => say("Holding."),
  "empty answer": () => send({ id: promptId, result: null }),
  environment() {
    say(Object.keys(process.env).join(" "));
    endTurn();
  },
  garbage() {
    write('A banner\r\n\0\u00ff{"jsonrpc": \n[1]\n"jsonrpc"\n');
    say("Still here.");
    endTurn();
  },
  "no final newline"() {
    for (const output of ["50%\r", '{"level":30}', 'an open { and "', '{"jsonrpc":"2.0","cut']) {
      write(output);
      say('} "{ \\');
    }
    write("\u001b[0m");
    endTurn();
  },
  flood() {
    for (let piece = 0; piece < 5000; piece += 1) say("x".repeat(100));
    endTurn();
  },
  "endless line": () => write("x".repeat(17 * 1024 * 1024)),
  die() {
    writeSync(2, `\u001b[31mThe key ${process.env.MODEL_API_KEY} was rejected\u001b[0m\n`);
    process.exit(3);
  },
  ask() {
    const options = [{ optionId: "yes", name: "Allow", kind: "allow_once" }];
    const params = { sessionId: "known", toolCall: { toolCallId: "1" }, options };
    send({ id: "permission", method: "session/request_permission", params });
  },
  "claim a mode"() {
    say("[MODE_UPDATE] yolo");
    endTurn();
  },
  stubborn() {
    const stubborn = 'process.on("SIGTERM", () => {}); setInterval(() => {}, 1000); console.log()';
    const child = spawn(process.execPath, ["-e", stubborn]);
    process.on("SIGTERM", () => {});
    child.stdout.once("data", () => {
      say(String(child.pid));
      endTurn();
    });
  },
};

function restore(id: unknown, sessionId: string) {
  if (sessionId === "locked") return send({ id, error: { code: -32603, message: "Locked" } });
  if (sessionId !== "known") return send({ id, error: { code: -32002, message: "Not found" } });
  say("Replayed history.");
  send({ id, result: { modes } });
}

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params, result } = JSON.parse(line);
  const agentCapabilities = { loadSession: !quirks.has("forgetful") };
  const agentInfo = quirks.has("gemini") ? { name: "gemini-cli", version: "1" } : undefined;
  if (method === "initialize")
    send({ id, result: { protocolVersion: 1, agentCapabilities, agentInfo } });
  if (method === "session/new")
    send({ id, result: quirks.has("blank") ? {} : { sessionId: "known", modes } });
  if (method === "session/load") restore(id, params.sessionId);
  if (method === "session/set_mode") send({ id, error: { code: -32602, message: "No such mode" } });
  if (method === "session/cancel") endTurn("cancelled");
  if (method === "session/prompt") {
    promptId = id;
    turns[params.prompt[0].text]?.();
  }
  if (id === "permission") {
    say(quirks.has("gemini") ? "[MODE_UPDATE] autoEdit" : result.outcome.optionId);
    endTurn();
  }
}
