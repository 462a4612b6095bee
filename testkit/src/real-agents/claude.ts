import { DUMMY_KEY, type Recipe } from "./recipe.ts";

export const claude: Recipe = {
  command: "claude-agent-acp",
  args: [],
  env: ({ home, modelOrigin }) => ({
    // A subscription's token: only with one does it report a usage limit, and when that ends.
    CLAUDE_CODE_OAUTH_TOKEN: DUMMY_KEY,
    ANTHROPIC_BASE_URL: modelOrigin,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    CLAUDE_CODE_MAX_RETRIES: "0",
    CLAUDE_CODE_TMPDIR: home,
    DISABLE_AUTOUPDATER: "1",
    DISABLE_TELEMETRY: "1",
  }),
};
