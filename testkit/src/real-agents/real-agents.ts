import { mkdirSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { programCommand } from "../programs/index.ts";
import { claude } from "./claude.ts";
import { codex } from "./codex.ts";
import { copilot } from "./copilot.ts";
import { gemini } from "./gemini.ts";
import { opencode } from "./opencode.ts";
import { qwen } from "./qwen.ts";

const RECIPES = { claude, codex, gemini, qwen, opencode, copilot };

/** Each is also the name of its preset, and of its entry among the outside programs. */
export type RealAgentName = keyof typeof RECIPES;
export const REAL_AGENTS = Object.keys(RECIPES) as RealAgentName[];

interface RealAgentOptions {
  /** A scratch folder. */
  home: string;
  /** The loopback model's `baseUrl`. */
  modelUrl: string;
  /** The `PATH` of its commands, such as one with a stand-in for `gh`. */
  path?: string | undefined;
  /** Gemini CLI does less outside these folders. */
  trusted?: readonly string[];
  /** Sets opencode to ask for permission, which it does not do as it comes. */
  asks?: boolean;
  /** Gives Codex a default other than `gpt-5.5`, the one model on which it can follow a script. */
  otherDefaultModel?: boolean;
}

/** As it stands, an entry of `agents` in the config file. Give it a process group of its own. */
export interface RealAgent {
  command: string;
  args: string[];
  /** All that it needs: pass nothing else. */
  env: Record<string, string>;
}

/** Sets up a pinned agent in a scratch home folder, where it can reach only the loopback model. */
export function prepareRealAgent(name: RealAgentName, options: RealAgentOptions): RealAgent {
  const { home, modelUrl, trusted = [], asks = false, otherDefaultModel = false } = options;
  const recipe = RECIPES[name];
  const modelOrigin = new URL(modelUrl).origin;
  // Several are scripts, which need a newer Node than the machine may have.
  const path = [dirname(process.execPath), options.path ?? process.env.PATH].join(delimiter);
  const place = { home, modelOrigin, path, trusted, asks, otherDefaultModel };

  mkdirSync(home, { recursive: true });
  for (const [file, content] of Object.entries(recipe.files?.(place) ?? {})) {
    mkdirSync(dirname(join(home, file)), { recursive: true });
    const text = typeof content === "string" ? content : JSON.stringify(content);
    writeFileSync(join(home, file), text);
  }
  const proxy = { HTTP_PROXY: modelOrigin, HTTPS_PROXY: modelOrigin, NO_PROXY: "127.0.0.1" };
  return {
    command: programCommand(name, recipe.command),
    args: recipe.args,
    env: { HOME: home, PATH: path, NO_BROWSER: "1", ...proxy, ...recipe.env(place) },
  };
}
