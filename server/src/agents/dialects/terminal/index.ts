// A hook loads this on every prompt, so nothing heavy may be imported from here.
import { claudeTerminal } from "./claude.ts";
import { codexTerminal } from "./codex.ts";
import { geminiTerminal } from "./gemini.ts";
import { opencodeTerminal } from "./opencode.ts";
import { qwenTerminal } from "./qwen.ts";
import type { TerminalDialect } from "./terminal-dialect.ts";

export {
  DELIVERY_MARK,
  HOSTED_VARIABLE,
  type HookCall,
  type HookEvent,
  type HookGroup,
  type HookMode,
  type TerminalDialect,
} from "./terminal-dialect.ts";

export const TERMINAL_DIALECTS: readonly TerminalDialect[] = [
  claudeTerminal,
  codexTerminal,
  geminiTerminal,
  qwenTerminal,
  opencodeTerminal,
];

export function findTerminalDialect(name: string): TerminalDialect | undefined {
  return TERMINAL_DIALECTS.find((dialect) => dialect.name === name);
}
