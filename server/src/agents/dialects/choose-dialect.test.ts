import { expect, test } from "vitest";
import { chooseDialect } from "./choose-dialect.ts";
import { codex } from "./codex.ts";
import { gemini } from "./gemini.ts";
import { plain } from "./plain.ts";
import { qwen } from "./qwen.ts";

test.each([
  ["@agentclientprotocol/codex-acp", "/opt/claude/wrapper", codex],
  ["qwen-code", "npx", qwen],
  [undefined, "/usr/bin/gemini", gemini],
  [undefined, "/opt/claude/wrapper", plain],
  ["another-agent", "claude", plain],
])(
  "an agent that calls itself %s, run as %s, gets its own dialect or the plain one",
  (name, command, dialect) => {
    expect(chooseDialect(name, command)).toBe(dialect);
  },
);
