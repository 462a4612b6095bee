import { basename } from "node:path";
import { claude } from "./claude.ts";
import { codex } from "./codex.ts";
import { copilot } from "./copilot.ts";
import type { Dialect } from "./dialect.ts";
import { gemini } from "./gemini.ts";
import { opencode } from "./opencode.ts";
import { plain } from "./plain.ts";
import { qwen } from "./qwen.ts";

const DIALECTS: readonly Dialect[] = [claude, codex, copilot, gemini, opencode, qwen];

/**
 * The name in the config file is the user's choice, and the command may be a wrapper, so the agent's
 * own word comes first.
 */
export function chooseDialect(ownName: string | undefined, command: string): Dialect {
  const name = ownName ?? basename(command);
  return DIALECTS.find(({ program }) => program.test(name)) ?? plain;
}
