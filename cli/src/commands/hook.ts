import { text } from "node:stream/consumers";
import {
  findTerminalDialect,
  HOSTED_VARIABLE,
  type TerminalDialect,
} from "@homeward/server/terminal-dialects";
import { locateHome } from "../home/home-folder.ts";
import { isRunning } from "../home/owner.ts";
import { spawnHomeward } from "../home/spawn-homeward.ts";
import { readNote, removeNote } from "../hooks/hook-folder.ts";
import { type Hook, sendReport } from "../hooks/report.ts";
import { offersFor, waiterPath, writeToSocket } from "../hooks/wait.ts";
import type { HomeOptions } from "../options.ts";

interface HookOptions extends HomeOptions {
  agentPid?: string;
  launcherPid?: string;
}

/** It runs inside someone's work, so whatever goes wrong, it says nothing and exits with 0. */
export async function hook(agent: string, mode: string, options: HookOptions): Promise<void> {
  process.on("uncaughtException", () => process.exit(0));
  await runHook(agent, mode, options).catch(() => {});
}

async function runHook(agent: string, mode: string, options: HookOptions): Promise<void> {
  const input = await text(process.stdin);
  const dialect = findTerminalDialect(agent);
  const event = dialect?.readHook(JSON.parse(input), process.env);
  if (dialect === undefined || event === undefined || process.env[HOSTED_VARIABLE]) return;
  const agentPid = Number(options.agentPid ?? process.ppid);
  const run = { home: locateHome(options.home), agent, agentPid, event };
  if (mode === "wait") return wait(run, dialect, Number(options.launcherPid ?? agentPid));

  if (event.event === "closed") removeNote(waiterPath(run));
  else if (dialect.wake?.by === "socket" && dialect.wake.address(process.env))
    leaveWaiter(run, input);
  await sendReport(run);
}

async function wait(run: Hook, { wake }: TerminalDialect, launcherPid: number): Promise<void> {
  if (wake === undefined || wake.by === "queue") return;
  for await (const offer of offersFor(run, [run.agentPid, launcherPid])) {
    // The agent reads this, so it is not cleaned as text for a screen is.
    if (wake.by === "exit") return void process.stdout.write(offer.text);
    const lines = wake.lines(offer, run.event.conversationId, process.env);
    await writeToSocket(wake.address(process.env) ?? "", lines);
  }
}

/** For an agent that keeps no hook running itself. */
function leaveWaiter(run: Hook, input: string): void {
  const waiter = readNote<number>(waiterPath(run));
  if (waiter !== undefined && isRunning(waiter)) return;
  const args = [
    "hook",
    run.agent,
    "wait",
    "--home",
    run.home.folder,
    "--agent-pid",
    String(run.agentPid),
  ];
  const child = spawnHomeward(args, { detached: true, stdio: ["pipe", "ignore", "ignore"] });
  child.stdin?.end(input);
  child.unref();
}
