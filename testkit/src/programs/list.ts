/** Where an outside program comes from. Every version is exact. */
export type Source =
  | { from: "npm"; packages: Record<string, string> }
  | { from: "conda-forge"; packages: Record<string, string> }
  /** Found on PATH under one of `commands`, unless `variable` gives its path. */
  | { from: "system"; commands: string[]; variable: string; debianPackages: string[] };

/** What the `*.real.test.ts` files need, and `npm run test:real` installs. */
export const PROGRAMS = {
  actionlint: { from: "conda-forge", packages: { actionlint: "1.7.12" } },
  chromium: {
    from: "system",
    commands: ["chromium", "chromium-browser", "google-chrome"],
    variable: "CHROMIUM_PATH",
    debianPackages: ["chromium", "fonts-dejavu-core"],
  },
  gitea: { from: "conda-forge", packages: { gitea: "1.25.5", tea: "0.12.0" } },
  glab: { from: "conda-forge", packages: { glab: "1.91.0" } },
  claude: { from: "npm", packages: { "@agentclientprotocol/claude-agent-acp": "0.117.1" } },
  codex: {
    from: "npm",
    packages: { "@agentclientprotocol/codex-acp": "2.13.0", "@openai/codex": "0.172.0" },
  },
  copilot: { from: "npm", packages: { "@github/copilot": "1.0.102" } },
  gemini: { from: "npm", packages: { "@google/gemini-cli": "0.72.0" } },
  opencode: { from: "npm", packages: { "opencode-ai": "1.19.5" } },
  playwright: {
    from: "npm",
    packages: { "playwright-core": "1.66.1", "@axe-core/playwright": "4.14.1" },
  },
  curl: { from: "system", commands: ["curl"], variable: "CURL_PATH", debianPackages: ["curl"] },
  python: {
    from: "system",
    commands: ["python3"],
    variable: "PYTHON_PATH",
    debianPackages: ["python3"],
  },
  qwen: { from: "npm", packages: { "@qwen-code/qwen-code": "0.24.4" } },
  tmux: { from: "system", commands: ["tmux"], variable: "TMUX_PATH", debianPackages: ["tmux"] },
} satisfies Record<string, Source>;

export type ProgramName = keyof typeof PROGRAMS;

export function sourceOf(name: ProgramName): Source {
  return PROGRAMS[name];
}
