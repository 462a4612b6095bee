import { type ChildProcess, type SpawnOptions, spawn } from "node:child_process";

/** Runs this same program again, from source or from the bundle, whichever is running now. */
export function spawnHomeward(args: string[], options: SpawnOptions): ChildProcess {
  return spawn(process.execPath, [...process.argv.slice(1, 2), ...args], options);
}
