import { DUMMY_KEY, type Recipe } from "./recipe.ts";

export const copilot: Recipe = {
  command: "copilot",
  args: ["--acp", "--stdio"],
  env: ({ modelOrigin }) => ({
    COPILOT_PROVIDER_BASE_URL: `${modelOrigin}/v1`,
    COPILOT_PROVIDER_API_KEY: DUMMY_KEY,
    COPILOT_MODEL: "loopback",
    COPILOT_OFFLINE: "true",
    COPILOT_AUTO_UPDATE: "false",
  }),
};
