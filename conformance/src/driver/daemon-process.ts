import { setTimeout as sleep } from "node:timers/promises";
import { isListening } from "@homeward/testkit/ports.ts";
import type { ShellProcess } from "./shell.ts";

const POLL_MS = 10;
const STOP_GRACE_MS = 15_000;

export interface DaemonProcess {
  /** Starts the daemon unless it runs, and does not wait for it. */
  launch(): void;
  /** Starts the daemon unless it runs, and waits until it listens. `variables` hold for this life. */
  start(variables?: Record<string, string>): Promise<void>;
  /** SIGKILL to its whole process group. */
  kill(): Promise<void>;
  /** SIGTERM, and SIGKILL if that has not ended it in time. */
  stop(): Promise<void>;
  /** Says how it ended, if it did so without being told to. */
  unexpectedEnd(): Promise<string | undefined>;
}

export function controlDaemon(options: {
  startCommand: (variables?: Record<string, string>) => ShellProcess;
  port: number;
  timeoutMs: number;
  note: (text: string) => void;
}): DaemonProcess {
  const { startCommand, port, timeoutMs, note } = options;
  let running: ShellProcess | undefined;
  // The daemon has a process group of its own, so nothing else would end it when this process ends.
  const killAtExit = () => running?.signal("SIGKILL");

  function launch(variables?: Record<string, string>): void {
    if (running && !running.hasEnded()) return;
    note(variables ? `started, with another $${Object.keys(variables).join(", $")}` : "started");
    running = startCommand(variables);
    process.off("exit", killAtExit).prependListener("exit", killAtExit);
  }

  async function unexpectedEnd(): Promise<string | undefined> {
    if (!running?.hasEnded()) return undefined;
    return `The driver's start command ended (${await running.ended}). Its last output:\n${running.output()}`;
  }

  async function waitForPort(listening: boolean, complaint: string): Promise<void> {
    const deadline = performance.now() + timeoutMs;
    while ((await isListening(port)) !== listening) {
      const end = await unexpectedEnd();
      if (end) throw new Error(end);
      if (performance.now() > deadline) throw new Error(`${complaint}\n${running?.output() ?? ""}`);
      await sleep(POLL_MS);
    }
  }

  async function kill(): Promise<void> {
    if (running && !running.hasEnded()) note("killed with SIGKILL");
    running?.signal("SIGKILL");
    await running?.ended;
    running = undefined;
    process.off("exit", killAtExit);
    await waitForPort(
      false,
      "The daemon outlived a kill. The start command must keep it in the foreground.",
    );
  }

  return {
    launch,
    kill,
    unexpectedEnd,
    start(variables?: Record<string, string>): Promise<void> {
      launch(variables);
      return waitForPort(
        true,
        `The daemon did not listen on 127.0.0.1:$PORT within ${timeoutMs / 1000} s.`,
      );
    },
    async stop(): Promise<void> {
      if (running) note("asked to stop with SIGTERM");
      running?.signal("SIGTERM");
      await Promise.race([running?.ended, sleep(STOP_GRACE_MS, undefined, { ref: false })]);
      await kill();
    },
  };
}
