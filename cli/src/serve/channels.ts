import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { type Adapter, createAdapter, type DaemonAddress } from "@homeward/adapter";
import { type Connection, SECOND_MS, systemClock } from "@homeward/base";
import { lacksToken } from "../config/lacks-token.ts";
import type { Config } from "../config/load-config.ts";
import { stderrLog } from "./log.ts";
import { createOutlets } from "./outlets.ts";

const GH_TIMEOUT_MS = 10 * SECOND_MS;

/** The adapter, on this machine's clock and network. */
export function createChannels(
  config: Config,
  daemons: DaemonAddress[],
  connection: Connection,
  notices: string[],
): Promise<Adapter> {
  return createAdapter({
    channels: config.channels,
    daemons,
    connection,
    clock: systemClock,
    newId: randomUUID,
    fetch,
    log: stderrLog,
    setUpFaults: notices.map((message) => ({
      message,
      channel: Object.keys(config.channels).find((name) => lacksToken([message], name)),
    })),
    notify: { ...config.notify, outlets: createOutlets(config) },
    readGhToken,
    // A path or a package name means what it would in a script beside the config file.
    loadModule: (specifier) =>
      import(pathToFileURL(createRequire(config.path).resolve(specifier)).href),
  });
}

export async function readGhToken(host: string): Promise<string> {
  try {
    const { stdout } = await promisify(execFile)("gh", ["auth", "token", "--hostname", host], {
      env: { ...process.env, GH_NO_UPDATE_NOTIFIER: "1" },
      timeout: GH_TIMEOUT_MS,
    });
    return stdout.trim();
  } catch (error) {
    throw new Error(
      (error as NodeJS.ErrnoException).code === "ENOENT"
        ? "useLocalGh is on, but gh is not installed. Install it, or give a token instead."
        : `gh has no login for ${host}. Run: gh auth login --hostname ${host}`,
    );
  }
}
