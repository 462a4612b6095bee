import { hash } from "node:crypto";
import {
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import type { Schemas } from "@homeward/sdk";
import type { Home } from "../home/home-folder.ts";

export type Report = Schemas["TerminalReport"];

/** By this name `setup` knows its own hooks in a settings file, whichever home folder they are for. */
export const LAUNCHER_NAME = "homeward-hook";

/** What hooks, `setup` and the daemon leave for one another. The daemon's own token is not among it. */
export interface HookFolder {
  launcher: string;
  /** A `DaemonAddress`, while a daemon runs. */
  address: string;
  /** A `StartWith`. */
  startWith: string;
  /** Present once the user has stopped the daemon. */
  stopped: string;
  /** Touched whenever a hook starts the daemon. */
  starting: string;
  /** The settings files as they were before `setup`. */
  originals: string;
  /** `terminals.exclude`, as the last daemon had it. */
  excluded: string;
  /** The reports that no daemon has taken yet. */
  missed: string;
  /** A folder of notes for each conversation. */
  conversations: string;
}

export interface DaemonAddress {
  url: string;
  pid: number;
  token: string;
  /** The identity of its home folder. */
  writtenIn?: string;
}

export interface StartWith {
  /** Has the service manager start it. */
  service?: string[] | undefined;
  config?: string | undefined;
}

export function hookFolder(home: Home): HookFolder {
  const inFolder = (name: string): string => join(home.folder, "hooks", name);
  return {
    launcher: inFolder(LAUNCHER_NAME),
    address: inFolder("daemon.json"),
    startWith: inFolder("start.json"),
    stopped: inFolder("stopped"),
    starting: inFolder("starting"),
    originals: inFolder("originals.json"),
    excluded: inFolder("excluded.json"),
    missed: inFolder("missed"),
    conversations: inFolder("conversations"),
  };
}

/** An id comes from another program, and need not make a good file name. */
export function fileNameOf(id: string): string {
  return hash("sha1", id).slice(0, 16);
}

/** Many hooks run at once, and each sees the whole of a note or none of it. */
export function writeNote(path: string, value: unknown): void {
  const draft = `${path}.${process.pid}`;
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeFileSync(draft, JSON.stringify(value), { mode: 0o600 });
  renameSync(draft, path);
}

export function readNote<Value>(path: string): Value | undefined {
  try {
    return JSON.parse(readFileSync(path, "utf8"));
  } catch {
    return undefined;
  }
}

export function removeNote(path: string): void {
  rmSync(path, { force: true, recursive: true });
}

/** Zero if there is no such note. */
export function writtenAt(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

/** The paths in a folder, in the order of their names. */
export function notesIn(folder: string): string[] {
  const names = writtenAt(folder) === 0 ? [] : readdirSync(folder);
  return names.sort().map((name) => join(folder, name));
}
