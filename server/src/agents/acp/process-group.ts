import { execFileSync, spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { type Clock, SECOND_MS } from "@homeward/base";
import { EXIT_GRACE_MS } from "../../limits.ts";

const POLL_MS = 25;

/** When a process began, in a form that is only compared. Nothing, if there is no such process. */
export function startTimeOf(pid: number): string | undefined {
  try {
    if (process.platform !== "linux") {
      const env = { ...process.env, LC_ALL: "C", TZ: "UTC" };
      return execFileSync("ps", ["-o", "lstart=", "-p", String(pid)], { env })
        .toString()
        .trim();
    }
    // Ticks since boot, which no change to the clock moves. The name before them can hold anything.
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    const ticks = stat.slice(stat.lastIndexOf(")") + 2).split(" ")[19];
    return `${readFileSync("/proc/sys/kernel/random/boot_id", "utf8").trim()}/${ticks}`;
  } catch {
    return undefined;
  }
}

/** Asks a process group to end, and kills what is left of it after the grace. */
export async function endProcessGroup(leader: number, clock: Clock): Promise<void> {
  let alive = signalGroup(leader, "SIGTERM");
  for (let waitedMs = 0; alive && waitedMs < EXIT_GRACE_MS; waitedMs += POLL_MS) {
    await new Promise<void>((resolve) => clock.after(POLL_MS, resolve));
    alive = signalGroup(leader, 0);
  }
  if (alive) signalGroup(leader, "SIGKILL");
}

const WATCHDOG = 'read _; sleep "$2"; kill -s TERM -- "-$1" && sleep "$2" && kill -s KILL -- "-$1"';

/**
 * Ends a process group if the daemon dies, which closes the pipe that the watchdog reads. The next
 * daemon cannot do it: once the leader has exited, nothing proves that the group's id is still ours.
 * Returns the function that calls the watchdog off.
 */
export function endGroupWithDaemon(leader: number): () => void {
  const args = ["homeward-watchdog", String(leader), String(EXIT_GRACE_MS / SECOND_MS)];
  const watchdog = spawn("/bin/sh", ["-c", WATCHDOG, ...args], {
    cwd: "/",
    env: { PATH: `/usr/bin:/bin:${process.env.PATH}` },
    stdio: ["pipe", "ignore", "ignore"],
    detached: true,
  });
  // An agent can do without it: the next daemon still ends a group whose leader lives.
  watchdog.on("error", () => {});
  return () => void watchdog.kill("SIGKILL");
}

function signalGroup(leader: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(-leader, signal);
  } catch {
    return false;
  }
}
