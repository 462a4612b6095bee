import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { SECOND_MS } from "@homeward/base";
import { sum } from "../report/statistics.ts";
import type { Server } from "./server.ts";
import { until } from "./until.ts";

const REST_MS = 2 * SECOND_MS;
const MAX_DRIFT = 0.01;

/** The resident memory of a process and all its descendants, from `ps -o pid,ppid,rss`. */
export function residentBytesUnder(root: number, listing: string): number {
  const processes = listing
    .trim()
    .split("\n")
    .map((line) => line.trim().split(/\s+/).map(Number));

  function kibUnder(parent: number): number {
    const own = processes.find(([pid]) => pid === parent)?.[2];
    if (!own && parent === root) throw new Error(`The server, process ${root}, has ended.`);
    const children = processes.filter(([, ppid]) => ppid === parent);
    return (own ?? 0) + sum(children.map(([pid]) => kibUnder(pid as number)));
  }
  return kibUnder(root) * 1024;
}

export function residentBytes({ pid }: Server): number {
  const columns = ["-o", "pid=", "-o", "ppid=", "-o", "rss="];
  return residentBytesUnder(pid, execFileSync("ps", ["-A", ...columns], { encoding: "utf8" }));
}

/** The peer answers long before it has loaded itself and its agent. Its memory shows when it has. */
export function untilAtRest(server: Server): Promise<void> {
  return until("a server to come to rest", async () => {
    const before = residentBytes(server);
    await sleep(REST_MS);
    return Math.abs(residentBytes(server) - before) < before * MAX_DRIFT;
  });
}
