/** `tap-process RECORD COMMAND ARGS…` runs an agent, and copies what it is sent into a file. */
import { spawn } from "node:child_process";
import { appendFileSync } from "node:fs";
import { createInterface } from "node:readline";

const [record = "", command = "", ...args] = process.argv.slice(2);
const agent = spawn(command, args, { stdio: ["pipe", "inherit", "inherit"] });
agent.on("exit", (code) => process.exit(code ?? 1));

for await (const line of createInterface({ input: process.stdin })) {
  appendFileSync(record, `${line}\n`);
  agent.stdin.write(`${line}\n`);
}
agent.stdin.end();
