import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { extname, join, resolve } from "node:path";
import { createScriptedAgent } from "@homeward/testkit/scripted-agent";
import parseArguments from "string-argv";
import { isInstalled } from "../config/agents.ts";
import { AGENT_PRESETS } from "../config/presets.ts";
import { expandTilde } from "../home/expand-path.ts";
import { UsageError } from "../usage-error.ts";
import { REPLIES } from "./script.ts";

/** A source file in the checkout; in the package, a bundle entry beside this one. */
const TAP = join(import.meta.dirname, `tap-process${extname(import.meta.filename)}`);

interface Program {
  command: string;
  args: string[];
}

export interface TappedAgent extends Program {
  /** The text of every prompt that has crossed the agent's standard input. */
  prompts(): string[];
}

/** The agent that `commandLine` starts, or else the scripted one. */
export function createTappedAgent(folder: string, commandLine: string | undefined): TappedAgent {
  const agent = commandLine === undefined ? scriptedAgent(folder) : realAgent(commandLine);
  const record = join(folder, "sent-to-agent.jsonl");
  writeFileSync(record, "");
  return {
    command: process.execPath,
    args: [TAP, record, agent.command, ...agent.args],
    prompts: () =>
      readFileSync(record, "utf8")
        .split("\n")
        .slice(0, -1)
        .map((line) => JSON.parse(line))
        .filter(({ method }) => method === "session/prompt")
        .map(({ params }) => params.prompt.map(({ text }: { text: string }) => text).join("\n")),
  };
}

function scriptedAgent(folder: string): Program {
  const agent = createScriptedAgent(join(folder, "agent"));
  for (const [when, text] of REPLIES) agent.on(when, { kind: "reply", text });
  return agent;
}

function realAgent(commandLine: string): Program {
  const [command = "", ...args] = parseArguments(commandLine).map(pinToThisFolder);
  const agent = AGENT_PRESETS.get(commandLine.trim()) ?? { command, args };
  if (isInstalled({ ...agent, env: {} })) return agent;
  throw new UsageError(
    `The agent's command, "${agent.command}", was not found. ` +
      "Install it, or leave --agent out to use the scripted agent.",
  );
}

/** The agent starts in the demo's scratch folder, where a relative path would lead nowhere. */
function pinToThisFolder(word: string): string {
  const path = resolve(expandTilde(word));
  return /[/.]/.test(word) && existsSync(path) ? path : word;
}
