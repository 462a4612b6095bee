import { readFileSync, statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { MINUTE_MS } from "@homeward/base";
import { DaemonError } from "@homeward/sdk";
import type { ConfigOptions, HomeOptions } from "../options.ts";
import { printError } from "../terminal/print.ts";
import { absolutePath } from "./expand-path.ts";
import { describeRelay, lookForDaemon, type RunningDaemon } from "./find-daemon.ts";
import { createHome, type Home, locateHome } from "./home-folder.ts";
import { spawnDaemon } from "./spawn-homeward.ts";

const START_TIMEOUT_MS = MINUTE_MS;
const LOOK_INTERVAL_MS = 25;

/** The daemon that this starts outlives the command, and writes to the home folder's log. */
export async function findOrStartDaemon(options: ConfigOptions): Promise<RunningDaemon> {
  const daemon = (await lookForAnswer(options)) ?? (await startDaemon(options));
  if (daemon.owner.command === "relay") throw new Error(describeRelay(daemon.home));
  return daemon;
}

/** After a reboot, a killed daemon's process id may be another program's. */
export async function lookForAnswer(options: HomeOptions): Promise<RunningDaemon | undefined> {
  const daemon = lookForDaemon(options);
  try {
    await daemon?.client.GET("/health");
    return daemon;
  } catch (error) {
    if (error instanceof DaemonError) return undefined;
    throw error;
  }
}

async function startDaemon(options: ConfigOptions): Promise<RunningDaemon> {
  const daemon = await launch(locateHome(options.home), options.config);
  const { pid, notices } = daemon.owner;
  printError(`Started Homeward at ${daemon.baseUrl} (process ${pid}, log ${daemon.home.logFile}).`);
  for (const notice of notices) printError(`note: ${notice}`);
  return daemon;
}

async function launch(home: Home, configFile: string | undefined): Promise<RunningDaemon> {
  createHome(home);
  const earlierLogBytes = statSync(home.logFile, { throwIfNoEntry: false })?.size ?? 0;
  const child = spawnDaemon(home, configFile && absolutePath(configFile));

  for (let waitedMs = 0; waitedMs < START_TIMEOUT_MS; waitedMs += LOOK_INTERVAL_MS) {
    await sleep(LOOK_INTERVAL_MS);
    const daemon = await lookForAnswer({ home: home.folder });
    if (daemon !== undefined) return daemon;
    const output = readFileSync(home.logFile).subarray(earlierLogBytes).toString().trim();
    const hasEnded = child.exitCode !== null || child.signalCode !== null;
    // When two commands start a daemon at once, one loses the folder and waits for the other's.
    if (hasEnded && !output.includes("Another Homeward process")) {
      throw new Error(`Homeward could not start. It said:\n${output}`);
    }
  }
  throw new Error(`Homeward did not start within a minute. See ${home.logFile}.`);
}
