import which from "which";
import { absolutePath } from "../home/expand-path.ts";
import { AGENT_PRESETS } from "./presets.ts";
import type { ConfigFile } from "./schema.ts";

export interface AgentConfig {
  command: string;
  args: string[];
  env: Record<string, string>;
  mode?: string | undefined;
}

/** The file's agents, and then the presets that it does not replace. */
export function resolveAgents(file: ConfigFile, folder: string): Record<string, AgentConfig> {
  const names = new Set([...Object.keys(file.agents), ...AGENT_PRESETS.keys()]);
  return Object.fromEntries([...names].map((name) => [name, resolveAgent(name, file, folder)]));
}

function resolveAgent(name: string, file: ConfigFile, folder: string): AgentConfig {
  const preset = AGENT_PRESETS.get(name);
  const { command = preset?.command ?? name, args, env = {}, mode } = file.agents[name] ?? {};
  return {
    // An agent starts in its session's directory, where a relative path would mean something else.
    command: command.includes("/") ? absolutePath(command, folder) : command,
    args: args ?? preset?.args ?? [],
    env,
    mode,
  };
}

export function isInstalled({ command, env }: AgentConfig): boolean {
  return which.sync(command, { nothrow: true, path: env.PATH }) !== null;
}
