import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { promisify } from "node:util";
import { type Adapter, createAdapter, type DaemonAddress } from "@homeward/adapter";
import { type Connection, SECOND_MS } from "@homeward/base";
import type { Config } from "../config/load-config.ts";
import { lacksToken } from "../config/parse-config.ts";
import { platformTools } from "../config/platform-tools.ts";
import type { Home } from "../home/home-folder.ts";
import { stderrLog } from "./log.ts";
import { createOutlets } from "./outlets.ts";

const GH_TIMEOUT_MS = 10 * SECOND_MS;

/** The adapter, on this machine's clock and network. */
export function createChannels(
  config: Config,
  home: Home,
  daemons: DaemonAddress[],
  connection: Connection,
  notices: string[],
): Promise<Adapter> {
  return createAdapter({
    ...platformTools(config, home),
    channels: config.channels,
    daemons,
    connection,
    newId: randomUUID,
    log: stderrLog,
    setUpFaults: notices.map((message) => ({
      message,
      channel: Object.keys(config.channels).find((name) => lacksToken([message], name)),
    })),
    notify: { ...config.notify, outlets: createOutlets(config) },
    readGhToken,
  });
}

export async function readGhToken(host: string): Promise<string> {
  try {
    const { stdout } = await promisify(execFile)("gh", ["auth", "token", "--hostname", host], {
      env: { ...process.env, GH_NO_UPDATE_NOTIFIER: "1", GH_TELEMETRY: "false" },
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
