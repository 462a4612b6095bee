import {
  accessSync,
  chmodSync,
  constants,
  mkdirSync,
  renameSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { describeError } from "@homeward/base";
import envPaths from "env-paths";
import { absolutePath } from "./expand-path.ts";

const STICKY_BIT = 0o1000;

/** Where each piece of state is kept. All paths are absolute. */
export interface Home {
  folder: string;
  configFile: string;
  tokenFile: string;
  relayCredentialFile: string;
  /** Present while a process owns the folder: says where it listens. */
  ownerFile: string;
  daemonDatabase: string;
  adapterDatabase: string;
  /** The output of a daemon that another command started. */
  logFile: string;
  /** What `homeward login` has stored, a file for each channel. */
  loginsFolder: string;
  worktreesFolder: string;
}

/** `chosen` is `--home` or `HOMEWARD_HOME`. Nothing is created. */
export function locateHome(chosen: string | undefined): Home {
  const folder = absolutePath(chosen || envPaths("homeward", { suffix: "" }).data);
  return {
    folder,
    configFile: join(folder, "config.yaml"),
    tokenFile: join(folder, "token"),
    relayCredentialFile: join(folder, "relay-credential"),
    ownerFile: join(folder, "owner.json"),
    daemonDatabase: join(folder, "daemon.db"),
    adapterDatabase: join(folder, "adapter.db"),
    logFile: join(folder, "daemon.log"),
    loginsFolder: join(folder, "logins"),
    worktreesFolder: join(folder, "worktrees"),
  };
}

export function createHome(home: Home): void {
  try {
    mkdirSync(home.folder, { recursive: true, mode: 0o700 });
    const { mode } = statSync(home.folder);
    // Making a folder such as /tmp private would lock everyone else out of it.
    if (mode & STICKY_BIT) throw new Error("it is shared with other users");
    accessSync(home.folder, constants.W_OK);
    if (mode & 0o077) chmodSync(home.folder, mode & 0o700);
  } catch (error) {
    throw new Error(
      `Cannot use ${home.folder} as the home folder: ${describeError(error)}. ` +
        "Make it writable, or choose a folder of your own with --home.",
    );
  }
}

/** A reader sees the whole file or none of it, even after a crash or on a full disk. */
export function writePrivateFile(path: string, text: string): void {
  const draft = `${path}.new`;
  try {
    writeFileSync(draft, text, { mode: 0o600, flush: true });
    renameSync(draft, path);
  } catch (error) {
    throw new Error(
      `Cannot write ${path}: ${describeError(error)}. ` +
        "Check that its folder is writable and that the disk has room.",
    );
  }
}

/** The same by any path and after a rename, but not for a copy. */
export function identityOf(home: Home): string {
  const { dev, ino } = statSync(home.folder, { bigint: true });
  return `${dev}:${ino}`;
}

/** Whether a note about a running daemon came here in a copy of that daemon's folder. */
export function isCopied(home: Home, { writtenIn }: { writtenIn?: string }): boolean {
  return writtenIn !== undefined && writtenIn !== identityOf(home);
}
