import { type StdioOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { MINUTE_MS, SECOND_MS } from "@homeward/base";
import { findFreePort, isListening } from "@homeward/testkit/ports.ts";
import { type Client, connect, TOKEN } from "./client.ts";

const KNOCK_EVERY_MS = 2;
const START_TIMEOUT_MS = 2 * MINUTE_MS;
const STOP_GRACE_MS = 10 * SECOND_MS;
const QUOTED_LOG_CHARACTERS = 2000;

/** A Node program that serves `GET /health` on loopback. */
export interface Program {
  /** Its `HOME`, its `TMPDIR` and the place of its log. */
  home: string;
  cwd?: string;
  args(port: number): string[];
  env?: Record<string, string>;
}

export interface Server extends AsyncDisposable {
  pid: number;
  origin: string;
  client: Client;
  /** From the spawn to the first answer. */
  startMs: number;
  /** SIGKILL to its process group. */
  kill(): Promise<void>;
}

/** One of the programs in `programs/`. It takes its port and its folder, and then `args`. */
export function ownProgram(name: string, home: string, ...args: string[]): Program {
  const entry = programPath(name);
  return { home, args: (port) => [entry, String(port), home, ...args], env: { TOKEN } };
}

export function programPath(name: string): string {
  return join(import.meta.dirname, `../programs/${name}.ts`);
}

/** Runs it on this very Node, with none of the user's environment but `PATH`. */
export async function startServer(program: Program): Promise<Server> {
  const { home, cwd = home } = program;
  const port = await findFreePort();
  const origin = `http://127.0.0.1:${port}`;
  const client = connect(origin);
  const logFile = join(home, "output.log");
  const log = openSync(logFile, "w");
  const env = { PATH: process.env.PATH, HOME: home, TMPDIR: home, ...program.env };

  const spawnedAtMs = performance.now();
  const stdio: StdioOptions = ["ignore", log, log];
  const child = spawn(process.execPath, program.args(port), { cwd, env, stdio, detached: true });
  closeSync(log);
  const exited = once(child, "exit");
  const { pid } = child;
  if (pid === undefined) throw new Error(`Node could not be started in ${cwd}.`);
  const killGroup = (): void => signalGroup(pid, "SIGKILL");
  process.prependListener("exit", killGroup);

  while (!(await isListening(port))) {
    if (child.exitCode !== null || performance.now() - spawnedAtMs > START_TIMEOUT_MS) {
      const output = readFileSync(logFile, "utf8").slice(-QUOTED_LOG_CHARACTERS);
      throw new Error(`${child.spawnargs.join(" ")} did not begin to listen:\n${output}`);
    }
    await sleep(KNOCK_EVERY_MS);
  }
  await client.send("GET", "/health");
  const startMs = performance.now() - spawnedAtMs;

  async function kill(): Promise<void> {
    if (process.listeners("exit").includes(killGroup)) killGroup();
    process.off("exit", killGroup);
    await Promise.all([exited, client[Symbol.asyncDispose]()]);
  }

  async function stop(): Promise<void> {
    child.kill("SIGTERM");
    await Promise.race([exited, sleep(STOP_GRACE_MS, undefined, { ref: false })]);
    await kill();
  }

  return { pid, origin, client, startMs, kill, [Symbol.asyncDispose]: stop };
}

function signalGroup(leader: number, signal: NodeJS.Signals): void {
  try {
    process.kill(-leader, signal);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ESRCH") throw error;
  }
}
