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

/** The npm package of each preset's command. Two of them are ACP bridges, apart from the agent. */
export const PACKAGE_BY_COMMAND: ReadonlyMap<string, string> = new Map([
  ["claude-agent-acp", "@agentclientprotocol/claude-agent-acp"],
  ["codex-acp", "@agentclientprotocol/codex-acp"],
  ["gemini", "@google/gemini-cli"],
  ["qwen", "@qwen-code/qwen-code"],
  ["opencode", "opencode-ai"],
  ["copilot", "@github/copilot"],
]);
