import { spawn } from "node:child_process";
import type { Readable, Writable } from "node:stream";
import { type Clock, within } from "@homeward/base";
import { EXIT_GRACE_MS, MAX_AGENT_ERROR_CHARACTERS } from "../../limits.ts";
import type { AgentProcess } from "../agent.ts";
import { endGroupWithDaemon, endProcessGroup, startTimeOf } from "./process-group.ts";

export interface Program {
  command: string;
  args: readonly string[];
  cwd: string;
  env: NodeJS.ProcessEnv;
}

/** An agent's process, in a group of its own, since some agents relaunch themselves. */
export interface AgentChild {
  process: AgentProcess | undefined;
  stdin: Writable;
  stdout: Readable;
  /** Ends the whole group. Says how the process ended, or the `fault` that it was ended for. */
  end(fault?: string): Promise<string>;
}

export function spawnAgent({ command, args, cwd, env }: Program, clock: Clock): AgentChild {
  const child = spawn(command, args, { cwd, env, detached: true });
  const dismissWatchdog = child.pid === undefined ? undefined : endGroupWithDaemon(child.pid);
  const exit = Promise.withResolvers<string>();
  let lastWords = "";
  let ending: Promise<string> | undefined;

  child.on("error", (error: NodeJS.ErrnoException) => {
    const fault = error.code === "ENOENT" ? "was not found" : `cannot be run (${error.code})`;
    exit.resolve(`the command ${JSON.stringify(command)} ${fault}`);
  });
  child.on("exit", (code, signal) => {
    exit.resolve(signal === null ? `it exited with code ${code}` : `it was ended by ${signal}`);
    end();
  });
  // A broken pipe means that the process is gone, which the handlers above report.
  child.stdin.on("error", () => {});
  child.stdout.on("error", () => {});
  child.stderr.setEncoding("utf8").on("data", (text: string) => {
    lastWords = tailOf(lastWords + text);
  });

  async function shutDown(): Promise<string> {
    // The end of its input lets an agent save its conversation, which a signal may not.
    child.stdin.end();
    await within(clock, EXIT_GRACE_MS, exit.promise);
    if (child.pid !== undefined) await endProcessGroup(child.pid, clock);
    dismissWatchdog?.();
    // A process that left the group can hold the pipes open for ever.
    await within(clock, EXIT_GRACE_MS, closed);
    for (const pipe of child.stdio) pipe?.destroy();
    const how = await Promise.race([exit.promise, "it could not be killed"]);
    return lastWords.trim() === "" ? how : `${how}, after writing: ${lastWords.trim()}`;
  }

  function end(fault?: string): Promise<string> {
    ending ??= shutDown().then((how) => fault ?? how);
    return ending;
  }

  const closed = new Promise((resolve) => child.on("close", resolve));
  const { pid, stdin, stdout } = child;
  const startTime = pid === undefined ? undefined : startTimeOf(pid);
  const process = pid === undefined || startTime === undefined ? undefined : { pid, startTime };
  return { process, stdin, stdout, end };
}

/** Begins at a word, since what is left of a secret that was cut in two would not be recognised. */
function tailOf(text: string): string {
  if (text.length <= MAX_AGENT_ERROR_CHARACTERS) return text;
  return text.slice(-MAX_AGENT_ERROR_CHARACTERS).replace(/^\S+/, "");
}
