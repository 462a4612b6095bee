import { DUMMY_KEY, type Recipe } from "./recipe.ts";

export const opencode: Recipe = {
  command: "opencode",
  args: ["acp"],
  env: () => ({
    OPENCODE_DISABLE_AUTOUPDATE: "1",
    OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
    OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
    OPENCODE_DISABLE_MODELS_FETCH: "1",
    npm_config_offline: "true",
  }),
  files: ({ modelOrigin, asks }) => ({
    ".config/opencode/opencode.json": {
      model: "loopback/first",
      small_model: "loopback/first",
      enabled_providers: ["loopback"],
      autoupdate: false,
      permission: asks ? { bash: "ask", edit: "ask" } : undefined,
      share: "disabled",
      provider: {
        loopback: {
          npm: "@ai-sdk/openai-compatible",
          options: { baseURL: `${modelOrigin}/v1`, apiKey: DUMMY_KEY },
          models: { first: {}, second: {} },
        },
      },
    },
  }),
};
