import { spawn } from "node:child_process";
import { uptime } from "node:os";
import { type Home, isCopied } from "../home/home-folder.ts";
import { isRunning } from "../home/owner.ts";
import { spawnDaemon } from "../home/spawn-homeward.ts";
import {
  type DaemonAddress,
  hookFolder,
  readNote,
  type StartWith,
  writeNote,
  writtenAt,
} from "./hook-folder.ts";

/** Several hooks fire while one daemon starts. */
export const START_GAP_MS = 15_000;

/** What agents set for their hooks. In a daemon's agents, these would claim to be that session. */
const SESSION_VARIABLE =
  /^(?:CLAUDECODE|CLAUDE_(?:PID|EFFORT|ENV_FILE|PROJECT_DIR)|CLAUDE_CODE_(?:ENTRYPOINT|(?:CHILD|MESSAGING|SESSION|STARTER)_\w+)|QWEN_CODE_(?:CLI|NO_RELAUNCH|MODEL\w*|(?:AGENT|LAUNCHER|MESSAGING|PRIVATE|PROJECT|PROMPT|SESSION|STARTUP)_\w+)|GEMINI_(?:CWD|CLI_NO_RELAUNCH|(?:PLANS|PROJECT|SESSION)_\w+)|CODEX_THREAD_ID|OPENCODE(?:_PID)?)$/;

/** `unanswered`: a daemon is there, and may or may not have taken the request. */
export type Outcome<Answer> =
  { outcome: "answered"; answer: Answer } | { outcome: "refused" | "unanswered" | "down" };

export async function post<Answer>(
  home: Home,
  path: "/terminals/report" | "/terminals/wait",
  body: object,
  signal: AbortSignal,
): Promise<Outcome<Answer>> {
  const address = readNote<DaemonAddress>(hookFolder(home).address);
  if (address === undefined || !isRunning(address.pid) || isCopied(home, address))
    return { outcome: "down" };
  try {
    const response = await fetch(address.url + path, {
      method: "POST",
      headers: { authorization: `Bearer ${address.token}`, "content-type": "application/json" },
      body: JSON.stringify(body),
      signal,
    });
    if (response.ok) return { outcome: "answered", answer: (await response.json()) as Answer };
    return { outcome: [400, 413].includes(response.status) ? "refused" : "unanswered" };
  } catch {
    return { outcome: signal.aborted ? "unanswered" : "down" };
  }
}

/** Does not wait for it, and leaves alone a daemon that the user has stopped. */
export function startDaemon(home: Home): void {
  const folder = hookFolder(home);
  // A shutdown stops the daemon just as the user does, so only a stop since the last boot counts.
  if (writtenAt(folder.stopped) > Date.now() - uptime() * 1000) return;
  if (Math.abs(Date.now() - writtenAt(folder.starting)) < START_GAP_MS) return;
  writeNote(folder.starting, process.pid);
  const { service: [manager, ...args] = [], config } = readNote<StartWith>(folder.startWith) ?? {};
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !SESSION_VARIABLE.test(name)),
  );
  const child = manager
    ? spawn(manager, args, { detached: true, stdio: "ignore" })
    : spawnDaemon(home, config, env);
  child.on("error", () => {}).unref();
}
