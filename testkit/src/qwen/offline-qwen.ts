import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { programFolder } from "../programs/index.ts";

const SETTINGS = {
  general: { enableAutoUpdate: false },
  privacy: { usageStatisticsEnabled: false },
  telemetry: { enabled: false },
  ui: { enableFollowupSuggestions: false },
  memory: { enableManagedAutoMemory: false, enableManagedAutoDream: false, enableAutoSkill: false },
  security: { auth: { selectedType: "openai" } },
};

export interface OfflineQwen {
  /** With `args` and `env`, this starts `qwen --acp`. Give it a process group: it relaunches itself. */
  command: string;
  args: string[];
  env: Record<string, string>;
  /** The script behind `qwen`, for its other commands: `command entry serve …`. */
  entry: string;
  /** Where it keeps the transcripts and sidecars of a directory. */
  chatsFolder(cwd: string): string;
}

/**
 * Sets up the pinned Qwen Code in a scratch home folder. It talks only
 * to the model at `modelUrl`: no telemetry, no update check and no background turns.
 */
export function prepareOfflineQwen(options: {
  home: string;
  modelUrl: string;
  approvalMode?: "default" | "yolo";
}): OfflineQwen {
  const { home, modelUrl, approvalMode = "default" } = options;
  const entry = join(programFolder("qwen"), "node_modules/@qwen-code/qwen-code/cli-entry.js");
  const qwenHome = join(home, ".qwen");
  mkdirSync(qwenHome, { recursive: true });
  writeFileSync(
    join(qwenHome, "settings.json"),
    JSON.stringify({ ...SETTINGS, tools: { approvalMode } }),
  );

  return {
    command: process.execPath,
    args: [entry, "--acp"],
    entry,
    env: {
      HOME: home,
      QWEN_HOME: qwenHome,
      OPENAI_API_KEY: "loopback",
      OPENAI_BASE_URL: modelUrl,
      OPENAI_MODEL: "loopback",
      NO_BROWSER: "1",
      NO_PROXY: "127.0.0.1",
      QWEN_USAGE_STATISTICS_ENABLED: "false",
      QWEN_TELEMETRY_ENABLED: "false",
      QWEN_SESSION_PR_REFRESH_MINUTES: "0",
    },
    chatsFolder: (cwd) => join(qwenHome, "projects", cwd.replace(/[^a-z0-9]/gi, "-"), "chats"),
  };
}
