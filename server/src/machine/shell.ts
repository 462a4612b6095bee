import { spawn } from "node:child_process";
import { MAX_SHELL_OUTPUT_BYTES, SHELL_DRAIN_MS, SHELL_TIME_LIMIT_MS } from "../limits.ts";
import { NO_FIXED_REPOSITORY } from "./git-program.ts";
import type { Environment } from "./run-program.ts";

/**
 * The first line ends the whole group when its input does, which is when the daemon dies: a killed
 * daemon's timer would never fire. With one pipe for both, output and errors keep their order.
 */
const WRAPPER = `exec 3<&0 </dev/null; ( (read _ <&3; kill -KILL 0) >/dev/null & )
exec /bin/sh -c "$0" 2>&1 3<&-`;

export interface ShellResult {
  output: string;
  truncated: boolean;
  /** None if a signal ended it. */
  exitCode: number | undefined;
  timedOut: boolean;
}

export interface ShellRequest {
  command: string;
  cwd: string;
  /** Ends the command early. */
  signal: AbortSignal;
  timeLimitMs?: number;
}

/** Runs a person's command in a process group of its own, none of which outlives it. */
export function runShell(call: ShellRequest, env: Environment): Promise<ShellResult> {
  const { command, cwd, signal, timeLimitMs = SHELL_TIME_LIMIT_MS } = call;
  signal.throwIfAborted();
  const child = spawn("/bin/sh", ["-c", WRAPPER, command], {
    cwd,
    env: { ...env, ...NO_FIXED_REPOSITORY, NO_COLOR: "1", TERM: "dumb" },
    detached: true,
    stdio: ["pipe", "pipe", "ignore"],
  });
  let tail = Buffer.alloc(0);
  let truncated = false;
  let timedOut = false;

  function endGroup(): void {
    try {
      if (child.pid !== undefined) process.kill(-child.pid, "SIGKILL");
    } catch {
      // All of it has ended already.
    }
  }

  let timer = setTimeout(() => {
    timedOut = true;
    endGroup();
  }, timeLimitMs);
  signal.addEventListener("abort", endGroup);
  child.stdout.on("data", (chunk: Buffer) => {
    truncated ||= tail.length + chunk.length > MAX_SHELL_OUTPUT_BYTES;
    tail = Buffer.concat([tail, chunk]).subarray(-MAX_SHELL_OUTPUT_BYTES);
  });
  child.on("exit", () => {
    endGroup();
    clearTimeout(timer);
    // A process that has left the group can hold the pipe open for ever.
    timer = setTimeout(() => child.stdout.destroy(), SHELL_DRAIN_MS);
  });
  return new Promise<ShellResult>((resolve, reject) => {
    child.on("error", reject);
    child.on("close", (code) =>
      resolve({ output: tail.toString(), truncated, exitCode: code ?? undefined, timedOut }),
    );
  }).finally(() => {
    clearTimeout(timer);
    signal.removeEventListener("abort", endGroup);
  });
}
