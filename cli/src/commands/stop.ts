import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { SECOND_MS } from "@homeward/base";
import { lacksRoute, lookForDaemon } from "../home/find-daemon.ts";
import { locateHome } from "../home/home-folder.ts";
import { isRunning, type Owner } from "../home/owner.ts";
import { hookFolder } from "../hooks/hook-folder.ts";
import { noteStopped } from "../hooks/serve-hooks.ts";
import type { HomeOptions } from "../options.ts";
import { print } from "../terminal/print.ts";

const ANSWER_TIMEOUT_MS = 5 * SECOND_MS;
/** A daemon gives up on stopping in good order after 10 s. */
const STOP_TIMEOUT_MS = 15 * SECOND_MS;
const LOOK_INTERVAL_MS = 25;

export async function stop(options: HomeOptions): Promise<void> {
  const home = locateHome(options.home);
  const owner = lookForDaemon(options)?.owner;
  if (owner !== undefined && (await stopOwner(owner)))
    return print("Homeward has stopped. Pending turns run after its next start.");
  if (existsSync(hookFolder(home).launcher)) noteStopped(home);
  print(`Homeward is not running in ${home.folder}.`);
}

/** Resolves, once it has ended, to whether it was running. */
export async function stopOwner(owner: Owner): Promise<boolean> {
  if (!(await isHomeward(owner))) return false;
  process.kill(owner.pid, "SIGTERM");
  for (let waitedMs = 0; waitedMs < STOP_TIMEOUT_MS; waitedMs += LOOK_INTERVAL_MS) {
    await sleep(LOOK_INTERVAL_MS);
    if (!isRunning(owner.pid)) return true;
  }
  throw frozen(owner);
}

/**
 * After a reboot, a killed daemon's process id and port may be other programs'. This route needs the
 * token, and no database, which may be damaged. A relay says that it lacks it.
 */
async function isHomeward(owner: Owner): Promise<boolean> {
  const signal = AbortSignal.timeout(ANSWER_TIMEOUT_MS);
  const headers = { authorization: `Bearer ${owner.token}` };
  try {
    const response = await fetch(`${owner.url}/capabilities`, { headers, signal });
    return response.ok || (await lacksRoute(response));
  } catch {
    if (signal.aborted) throw frozen(owner);
    return false;
  }
}

function frozen({ pid }: Owner): Error {
  return new Error(
    `Homeward does not answer. All that it acknowledged is on disk, so it is safe to run: kill -9 ${pid}`,
  );
}
