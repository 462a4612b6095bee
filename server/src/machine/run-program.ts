import { execFile } from "node:child_process";
import { MINUTE_MS } from "@homeward/base";

const DEFAULT_TIMEOUT_MS = MINUTE_MS;
export const MAX_OUTPUT_BYTES = 16 * 1024 * 1024;

/** Variables laid over a program's environment. `undefined` removes one. */
export type Environment = Readonly<Record<string, string | undefined>>;

/** An agent, and a hook of git's, must see none of our settings and secrets. */
export function withoutOwnVariables(env: Environment): Environment {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !name.startsWith("HOMEWARD_")));
}

interface RunOptions {
  cwd?: string;
  env?: Environment;
  input?: string;
  timeoutMs?: number;
  /** Ends the program, or keeps it from starting. */
  cancel?: AbortSignal | undefined;
}

export type RunResult =
  | { outcome: "succeeded"; stdout: string }
  | { outcome: "failed"; stdout: string; message: string }
  | { outcome: "not-started"; message: string };

export type RunProgram = (args: string[], options?: RunOptions) => Promise<RunResult>;

/**
 * Runs one program without a shell, so that no argument is ever read as a command.
 * A call's own variables are laid over `baseEnv`, and `fixedEnv` over both.
 */
export function programRunner(
  program: string,
  baseEnv: Environment,
  fixedEnv: Environment,
  signal?: AbortSignal,
): RunProgram {
  return (args, { cwd, env, input, cancel, timeoutMs = DEFAULT_TIMEOUT_MS } = {}) =>
    new Promise((resolve) => {
      if (cancel?.aborted)
        return resolve({ outcome: "not-started", message: `${program} was cancelled.` });
      const options = {
        cwd,
        env: { ...baseEnv, ...env, ...fixedEnv },
        timeout: timeoutMs,
        maxBuffer: MAX_OUTPUT_BYTES,
        signal: signal && cancel ? AbortSignal.any([signal, cancel]) : (signal ?? cancel),
      };
      const child = execFile(program, args, options, (error, stdout, stderr) => {
        if (error === null) {
          resolve({ outcome: "succeeded", stdout });
        } else if (child.pid === undefined) {
          const place = cwd === undefined ? "" : ` in ${cwd}`;
          const message = `${program} could not be started${place} (${error.code}).`;
          resolve({ outcome: "not-started", message });
        } else {
          const ending = error.killed ? `took over ${timeoutMs} ms` : `exited with ${error.code}`;
          const message = withoutCredentials(stderr.trim()) || `${program} ${ending}.`;
          resolve({ outcome: "failed", stdout, message });
        }
      });
      // A program that exits without reading its input is judged by its exit code alone.
      child.stdin?.on("error", () => {}).end(input);
    });
}

/** The output of a program that has to succeed. */
export function outputOf(result: RunResult): string {
  if (result.outcome !== "succeeded") throw new Error(result.message);
  return result.stdout.trim();
}

/** Git and gh quote remotes in their errors, and a remote's URL can hold a token. */
function withoutCredentials(text: string): string {
  return text.replaceAll(/(?<=:\/\/)[^/\s]+@/g, "");
}
