import { existsSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { describeError } from "@homeward/base";
import { absolutePath } from "../home/expand-path.ts";
import { locateHome } from "../home/home-folder.ts";
import { readText } from "../home/read-text.ts";
import type { ConfigOptions } from "../options.ts";
import { UsageError } from "../usage-error.ts";
import { type AgentConfig, isInstalled, resolveAgents } from "./agents.ts";
import { parseConfig } from "./parse-config.ts";
import type { ConfigFile } from "./schema.ts";
import { STARTER_CONFIG } from "./starter.ts";

const MAX_CONFIG_BYTES = 1024 * 1024;

/** The config file with its presets filled in and its paths made absolute. */
export interface Config extends Omit<ConfigFile, "agents"> {
  path: string;
  /** There is no file yet, and this is what the starter says. */
  isStarter: boolean;
  /** Every agent that can be named, installed or not. */
  agents: Record<string, AgentConfig>;
  /** The names under the file's own `agents`. */
  configuredAgents: string[];
  /** The variables that channels had to do without. */
  notices: string[];
  /** The variables that are kept from agents. */
  withheld: string[];
}

/** Reads and checks. It writes nothing. */
export function loadConfig(options: ConfigOptions): Config {
  const path = absolutePath(options.config ?? locateHome(options.home).configFile);
  const isStarter = options.config === undefined && !existsSync(path);
  const text = isStarter ? STARTER_CONFIG : readConfigText(path);
  const { file, notices, withheld } = parseConfig(text, path, process.env);

  const folder = dirname(path);
  const agents = resolveAgents(file, folder);
  const configuredAgents = Object.keys(file.agents);
  return {
    ...withAbsolutePaths(file, folder),
    path,
    isStarter,
    agents,
    configuredAgents,
    defaultAgent: file.defaultAgent ?? configuredAgents[0] ?? firstInstalled(agents),
    notices,
    withheld,
  };
}

/** What agents, git and the forges' programs inherit. */
export function programEnvironment({ withheld }: Config): NodeJS.ProcessEnv {
  return Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !withheld.includes(name)),
  );
}

function readConfigText(path: string): string {
  try {
    if (statSync(path).size > MAX_CONFIG_BYTES) throw new Error("it is over the limit of 1 MiB");
    return readText(path);
  } catch (error) {
    const isMissing = (error as NodeJS.ErrnoException).code === "ENOENT";
    const cause = isMissing ? "there is no such file" : describeError(error);
    throw new UsageError(`Cannot read the config file ${path}: ${cause}.`);
  }
}

function firstInstalled(agents: Record<string, AgentConfig>): string | undefined {
  return Object.entries(agents).find(([, agent]) => isInstalled(agent))?.[0];
}

function withAbsolutePaths(file: ConfigFile, folder: string): ConfigFile {
  const workspaces = file.workspaces.map(({ cwd, sidecars, ...rest }) => ({
    cwd: absolutePath(cwd, folder),
    ...rest,
    sidecars: sidecars === undefined ? undefined : absolutePath(sidecars, folder),
  }));
  const channels = Object.entries(file.channels).map(([name, channel]) => [
    name,
    "cwd" in channel && typeof channel.cwd === "string"
      ? { ...channel, cwd: absolutePath(channel.cwd, folder) }
      : channel,
  ]);
  return { ...file, workspaces, channels: Object.fromEntries(channels) };
}
