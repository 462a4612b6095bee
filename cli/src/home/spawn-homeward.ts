import { type ChildProcess, type SpawnOptions, spawn } from "node:child_process";
import { closeSync, openSync } from "node:fs";
import type { Home } from "./home-folder.ts";

/** Runs this same program again, from source or from the bundle, whichever is running now. */
export function spawnHomeward(args: string[], options: SpawnOptions): ChildProcess {
  return spawn(process.execPath, [...process.argv.slice(1, 2), ...args], options);
}

/** A daemon that outlives this process, and writes to the home folder's log. */
export function spawnDaemon(
  home: Home,
  configFile: string | undefined,
  env = process.env,
): ChildProcess {
  const log = openSync(home.logFile, "a", 0o600);
  // Any free port will do, as commands find it through the home folder.
  const args = ["serve", "--home", home.folder, "--port", "0"];
  if (configFile !== undefined) args.push("--config", configFile);
  const child = spawnHomeward(args, {
    cwd: home.folder,
    env,
    detached: true,
    // Standard output has the sign-in link, and the token belongs in no log.
    stdio: ["ignore", "ignore", log],
  });
  child.unref();
  closeSync(log);
  return child;
}
