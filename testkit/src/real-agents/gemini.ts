import { DUMMY_KEY, type Recipe } from "./recipe.ts";

export const gemini: Recipe = {
  command: "gemini",
  args: ["--acp"],
  env: ({ modelOrigin }) => ({
    GEMINI_API_KEY: DUMMY_KEY,
    GOOGLE_GEMINI_BASE_URL: modelOrigin,
    GEMINI_MODEL: "gemini-2.5-pro",
  }),
  files: ({ trusted }) => ({
    ".gemini/settings.json": {
      security: { auth: { selectedType: "gemini-api-key" } },
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false, maxAttempts: 1 },
      privacy: { usageStatisticsEnabled: false },
      telemetry: { enabled: false },
    },
    ".gemini/trustedFolders.json": Object.fromEntries(
      trusted.map((folder) => [folder, "TRUST_FOLDER"]),
    ),
  }),
};
