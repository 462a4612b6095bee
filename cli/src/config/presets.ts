interface Preset {
  command: string;
  args: string[];
}

/** How each well-known agent is started in ACP mode, in the order in which we look for a default. */
export const AGENT_PRESETS: ReadonlyMap<string, Preset> = new Map([
  ["claude", { command: "claude-agent-acp", args: [] }],
  ["codex", { command: "codex-acp", args: [] }],
  ["gemini", { command: "gemini", args: ["--acp"] }],
  ["qwen", { command: "qwen", args: ["--acp"] }],
  ["opencode", { command: "opencode", args: ["acp"] }],
  ["copilot", { command: "copilot", args: ["--acp", "--stdio"] }],
]);
