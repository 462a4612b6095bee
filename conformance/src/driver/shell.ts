import { spawn } from "node:child_process";

const KEPT_OUTPUT_CHARACTERS = 4000;

/** A shell command in a process group of its own, so that a signal reaches all that it started. */
export interface ShellProcess {
  /** Resolves to the exit code, or to the name of the signal. */
  ended: Promise<number | string>;
  hasEnded(): boolean;
  signal(name: NodeJS.Signals): void;
  stdout(): string;
  /** The end of both streams, for an error message. */
  output(): string;
}

export function startShell(command: string, cwd: string, env: NodeJS.ProcessEnv): ShellProcess {
  const child = spawn("sh", ["-c", command], {
    cwd,
    env,
    detached: true,
    stdio: ["ignore", "pipe", "pipe"],
  });
  let stdout = "";
  let output = "";
  const keep = (kept: string, text: string) => (kept + text).slice(-KEPT_OUTPUT_CHARACTERS);
  child.stdout.setEncoding("utf8").on("data", (text: string) => {
    stdout = keep(stdout, text);
    output = keep(output, text);
  });
  child.stderr.setEncoding("utf8").on("data", (text: string) => {
    output = keep(output, text);
  });

  let hasEnded = false;
  const ended = new Promise<number | string>((resolve) => {
    child.on("error", (error) => resolve(error.message));
    // Not "close": an agent that outlives a killed daemon may hold the pipes open.
    child.on("exit", (code, signal) => setImmediate(resolve, code ?? signal ?? "unknown"));
  }).finally(() => {
    hasEnded = true;
    child.stdout.destroy();
    child.stderr.destroy();
  });

  function signal(name: NodeJS.Signals): void {
    try {
      if (child.pid !== undefined) process.kill(-child.pid, name);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ESRCH") throw error;
    }
  }

  return { ended, hasEnded: () => hasEnded, signal, stdout: () => stdout, output: () => output };
}
