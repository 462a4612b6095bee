import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { MINUTE_MS } from "@homeward/base";
import type { TerminalDialect } from "@homeward/server/terminal-dialects";
import which from "which";
import { type Config, programEnvironment } from "../config/load-config.ts";

/** An agent's own program, as it is on this machine. */
export interface Installed {
  dialect: TerminalDialect;
  version: string | undefined;
  /** It is known to have all that a wake in place needs. */
  isRecent: boolean;
}

export async function findInstalled(
  dialects: readonly TerminalDialect[],
  config: Config,
): Promise<Installed[]> {
  const options = { env: programEnvironment(config), timeout: MINUTE_MS };
  const found = dialects.filter(({ name }) => which.sync(name, { nothrow: true }) !== null);
  return Promise.all(
    found.map(async (dialect) => {
      const said = await promisify(execFile)(dialect.name, ["--version"], options).catch(
        () => undefined,
      );
      const version = /\d+\.\d+\.\d+/.exec(said?.stdout ?? "")?.[0];
      const isRecent =
        (version ?? "").localeCompare(dialect.oldestVersion, "en", { numeric: true }) >= 0;
      return { dialect, version, isRecent };
    }),
  );
}

export function describeTooOld({ dialect, version }: Installed): string {
  const fault = version
    ? `Version ${version} is older than`
    : "Its version is unknown, and may be older than";
  return `${fault} ${dialect.oldestVersion}, the first that is known to wake in place. Its sessions may get their events only once you have quit them.`;
}
