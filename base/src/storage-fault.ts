import { describeError } from "./log.ts";

const SQLITE_CORRUPT = 11;
const SQLITE_NOTADB = 26;
/** A mistake in the SQL or its values, and none of the disk's. */
const SQLITE_ERROR = 1;
const SQLITE_CONSTRAINT = 19;

export interface StorageFault {
  message: string;
  isDamage: boolean;
}

export function isStorageError(error: unknown): boolean {
  return error instanceof Error && "code" in error && error.code === "ERR_SQLITE_ERROR";
}

/** SQLite's primary result code. */
export function resultCodeOf(error: unknown): number {
  return ((error as { errcode?: number }).errcode ?? 0) & 0xff;
}

export function storageFaultOf(error: unknown): StorageFault | undefined {
  if (!isStorageError(error)) return undefined;
  const code = resultCodeOf(error);
  if (code === SQLITE_ERROR || code === SQLITE_CONSTRAINT) return undefined;
  return {
    message: describeError(error),
    isDamage: code === SQLITE_CORRUPT || code === SQLITE_NOTADB,
  };
}

/** A database's fault, as an entry for the list of what needs the user. */
export function storageNeed(
  file: string,
  { message, isDamage }: StorageFault,
): { kind: string; key: string; cause: string; remedy: string; dismissible: boolean } {
  const words = isDamage
    ? {
        cause: `${file} is damaged (${message}), so prompts and events can fail.`,
        remedy: "Stop Homeward, and restore the file from a backup or move it away.",
      }
    : {
        cause: `${file} cannot be written (${message}), so nothing new is taken on.`,
        remedy: "Check that the home folder is writable and that the disk has room.",
      };
  return { kind: "storage", key: `${file} ${isDamage}`, dismissible: !isDamage, ...words };
}
