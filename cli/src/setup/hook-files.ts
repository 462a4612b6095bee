import { hash } from "node:crypto";
import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmdirSync,
  rmSync,
} from "node:fs";
import { homedir } from "node:os";
import { dirname } from "node:path";
import { describeError } from "@homeward/base";
import type { TerminalDialect } from "@homeward/server/terminal-dialects";
import type { Home } from "../home/home-folder.ts";
import { hookFolder, LAUNCHER_NAME, readNote, writeNote } from "../hooks/hook-folder.ts";
import { hookCommand } from "../hooks/launcher.ts";
import { replaceFile } from "./replace-file.ts";
import { addHooks, hasHooks, removeHooks } from "./settings-text.ts";

/** Something that `setup` would do, in words for the user. */
export interface Change {
  summary: string;
  apply(): void | Promise<void>;
}

/** How to undo a change to the byte, for as long as nobody else has changed the file. */
interface Original {
  /** Nothing if there was no file. */
  text: string | undefined;
  hashAfter: string;
  /** The topmost folder that was made for it. */
  madeFolder: string | undefined;
}

type Originals = Record<string, Original | undefined>;

export function hookFileOf({ extension }: TerminalDialect): string {
  return extension.path({ ...process.env, HOME: homedir() });
}

export function isHooked(dialect: TerminalDialect): boolean {
  return read(hookFileOf(dialect))?.includes(LAUNCHER_NAME) ?? false;
}

/** Nothing, if the agent is hooked as it should be. Throws for a file that cannot be parsed. */
export function planHooking(
  home: Home,
  dialect: TerminalDialect,
  isRecent: boolean,
): Change | undefined {
  const { extension, name, title } = dialect;
  const path = hookFileOf(dialect);
  return explaining(path, () => {
    const text = read(path);
    if (text === undefined && lstatSync(path, { throwIfNoEntry: false }))
      throw new Error("it is a link to a file that is not there");
    const before = withoutOurs(home, dialect, text);
    let after: string;
    let what = "a plugin at";
    if (extension.kind === "plugin") {
      if (before !== undefined) throw new Error("it is not Homeward's own plugin");
      after = extension.source(hookFolder(home).launcher);
      if (after === text) return undefined;
    } else {
      const wanted = extension.hooks((mode) => hookCommand(home, name, mode), isRecent);
      if (text?.trim() && hasHooks(text, wanted)) return undefined;
      after = addHooks(before?.trim() ? before : "{}\n", wanted);
      what = `hooks for ${Object.keys(wanted).join(", ")} to`;
    }
    function apply(): void {
      checkUnchanged(path, text);
      const madeFolder =
        mkdirSync(dirname(path), { recursive: true }) ?? originalsOf(home)[path]?.madeFolder;
      noteOriginal(home, path, { text: before, hashAfter: hash("sha1", after), madeFolder });
      replaceFile(path, after);
    }
    return { summary: `${title}: add ${what} ${path}`, apply };
  });
}

export function planUnhooking(home: Home, dialect: TerminalDialect): Change | undefined {
  const path = hookFileOf(dialect);
  return explaining(path, () => {
    if (!isHooked(dialect)) return undefined;
    const text = read(path);
    const before = withoutOurs(home, dialect, text);
    if (before === text) return undefined;
    function apply(): void {
      checkUnchanged(path, text);
      if (before !== undefined) replaceFile(path, before);
      else removeWithFolders(path, originalsOf(home)[path]?.madeFolder);
      noteOriginal(home, path, undefined);
    }
    const what = before === undefined ? "delete" : "take Homeward's hooks out of";
    return { summary: `${dialect.title}: ${what} ${path}`, apply };
  });
}

function withoutOurs(
  home: Home,
  dialect: TerminalDialect,
  text: string | undefined,
): string | undefined {
  if (!text?.includes(LAUNCHER_NAME)) return text;
  if (dialect.extension.kind === "plugin") return undefined;
  const original = originalsOf(home)[hookFileOf(dialect)];
  return original?.hashAfter === hash("sha1", text) ? original.text : removeHooks(text);
}

function originalsOf(home: Home): Originals {
  return readNote<Originals>(hookFolder(home).originals) ?? {};
}

function noteOriginal(home: Home, path: string, original: Original | undefined): void {
  writeNote(hookFolder(home).originals, { ...originalsOf(home), [path]: original });
}

function explaining<Result>(path: string, plan: () => Result): Result {
  try {
    return plan();
  } catch (error) {
    throw new Error(`Cannot change ${path}: ${describeError(error)}.`);
  }
}

/** Bytes that are not UTF-8 could not be written back as they were. */
function read(path: string): string | undefined {
  if (!existsSync(path)) return undefined;
  return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(readFileSync(path));
}

function checkUnchanged(path: string, text: string | undefined): void {
  if (read(path) !== text) throw new Error(`${path} has changed meanwhile. Run the command again.`);
}

function removeWithFolders(path: string, madeFolder: string | undefined): void {
  rmSync(path);
  if (madeFolder === undefined) return;
  for (let folder = dirname(path); folder.startsWith(madeFolder); folder = dirname(folder)) {
    if (readdirSync(folder).length > 0) return;
    rmdirSync(folder);
  }
}
