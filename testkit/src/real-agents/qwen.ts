import { join } from "node:path";
import { DUMMY_KEY, type Recipe } from "./recipe.ts";

export const qwen: Recipe = {
  command: "qwen",
  args: ["--acp"],
  env: ({ home, modelOrigin }) => ({
    QWEN_HOME: join(home, ".qwen"),
    OPENAI_API_KEY: DUMMY_KEY,
    OPENAI_BASE_URL: `${modelOrigin}/v1`,
    OPENAI_MODEL: "loopback",
    QWEN_USAGE_STATISTICS_ENABLED: "false",
    QWEN_TELEMETRY_ENABLED: "false",
    QWEN_SESSION_PR_REFRESH_MINUTES: "0",
  }),
  files: ({ modelOrigin }) => ({
    ".qwen/settings.json": {
      general: { enableAutoUpdate: false },
      privacy: { usageStatisticsEnabled: false },
      telemetry: { enabled: false },
      ui: { enableFollowupSuggestions: false },
      memory: {
        enableManagedAutoMemory: false,
        enableManagedAutoDream: false,
        enableAutoSkill: false,
      },
      model: { generationConfig: { maxRetries: 0 } },
      modelProviders: {
        openai: ["loopback", "second"].map((id) => ({
          id,
          baseUrl: `${modelOrigin}/v1`,
          envKey: "OPENAI_API_KEY",
          generationConfig: { maxRetries: 0 },
        })),
      },
      security: { auth: { selectedType: "openai" } },
      tools: { approvalMode: "default" },
    },
  }),
};

/** Where Qwen Code keeps the transcripts and sidecars of a directory. */
export function qwenChatsFolder(home: string, cwd: string): string {
  return join(home, ".qwen/projects", cwd.replace(/[^a-z0-9]/gi, "-"), "chats");
}
