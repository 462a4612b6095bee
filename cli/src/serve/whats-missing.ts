import { existsSync } from "node:fs";
import { isInstalled } from "../config/agents.ts";
import type { Config } from "../config/load-config.ts";
import { AGENT_PRESETS } from "../config/presets.ts";

/** What keeps a daemon with this config from doing its whole job. None of it keeps it from serving. */
export function whatsMissing(config: Config): string[] {
  const workspaces = config.workspaces
    .filter(({ cwd }) => !existsSync(cwd))
    .map(({ cwd }) => `The workspace ${cwd} does not exist. Correct it in ${config.path}.`);
  return [...config.notices, ...missingAgents(config), ...workspaces];
}

function missingAgents({ agents, configuredAgents, defaultAgent, path }: Config): string[] {
  if (defaultAgent === undefined) {
    const commands = [...AGENT_PRESETS.values()].map(({ command }) => command).join(", ");
    return [`No agent is installed. Put one of ${commands} on the PATH, or name one in ${path}.`];
  }
  return Object.entries(agents)
    .filter(([name]) => name === defaultAgent || configuredAgents.includes(name))
    .filter(([, agent]) => !isInstalled(agent))
    .map(
      ([name, { command }]) =>
        `The agent ${name} cannot start: its command, ${command}, was not found. ` +
        `Install it, or correct it in ${path}.`,
    );
}
