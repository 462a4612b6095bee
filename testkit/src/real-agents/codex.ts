import { DUMMY_KEY, type Recipe } from "./recipe.ts";

export const codex: Recipe = {
  command: "codex-acp",
  args: [],
  env: () => ({ LOOPBACK_KEY: DUMMY_KEY }),
  files: ({ modelOrigin, path, otherDefaultModel }) => ({
    // It runs commands in a login shell, which sets a PATH of its own.
    ".bash_profile": `export PATH='${path}'\n`,
    ".codex/config.toml": [
      `model = "${otherDefaultModel ? "gpt-5.6-sol" : "gpt-5.5"}"`,
      'model_provider = "loopback"',
      "check_for_update_on_startup = false",
      "analytics.enabled = false",
      "features.plugins = false",
      "[model_providers.loopback]",
      'name = "loopback"',
      `base_url = "${modelOrigin}/v1"`,
      'wire_api = "responses"',
      'env_key = "LOOPBACK_KEY"',
      "request_max_retries = 0",
      "stream_max_retries = 0",
    ].join("\n"),
  }),
};
