import { existsSync } from "node:fs";
import { DAY_MS } from "@homeward/base";
import type { MissedReports } from "@homeward/server";
import { type Home, identityOf } from "../home/home-folder.ts";
import {
  type DaemonAddress,
  hookFolder,
  notesIn,
  type Report,
  readNote,
  removeNote,
  writeNote,
  writtenAt,
} from "./hook-folder.ts";
import { isLauncherCurrent, writeLauncher } from "./launcher.ts";

const NOTES_RETENTION_MS = 30 * DAY_MS;

/** Tells the hooks where the daemon is, and what it excludes. Returns a function that withdraws the address. */
export function announceToHooks(
  home: Home,
  address: DaemonAddress,
  excluded: readonly string[],
): () => void {
  const folder = hookFolder(home);
  if (existsSync(folder.launcher) && !isLauncherCurrent(home)) writeLauncher(home);
  for (const notes of notesIn(folder.conversations))
    if (writtenAt(notes) < Date.now() - NOTES_RETENTION_MS) removeNote(notes);
  writeNote(folder.excluded, excluded);
  writeNote(folder.address, { ...address, writtenIn: identityOf(home) });
  removeNote(folder.stopped);
  removeNote(folder.starting);
  return () => removeNote(folder.address);
}

/** From now on no hook starts the daemon, until the user has. */
export function noteStopped(home: Home): void {
  try {
    writeNote(hookFolder(home).stopped, process.pid);
  } catch {
    // A full disk must not keep the daemon from stopping in good order.
  }
}

export function missedReportsIn(home: Home): MissedReports {
  return async () =>
    notesIn(hookFolder(home).missed)
      .filter((path) => path.endsWith(".json"))
      .flatMap((path) => {
        const report = readNote<Report>(path);
        return report ? { report, crossOff: () => removeNote(path) } : [];
      });
}
