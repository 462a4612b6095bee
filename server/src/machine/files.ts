import { access, constants, open, readdir, readFile, realpath, stat } from "node:fs/promises";
import { sep } from "node:path";
import { DatabaseSync } from "node:sqlite";

interface FileStamp {
  modifiedAt: number;
  sizeBytes: number;
}

/** Read-only on purpose: these are other programs' files. What does not exist is `undefined`. */
export interface Files {
  list(folder: string): Promise<string[] | undefined>;
  stamp(path: string): Promise<FileStamp | undefined>;
  readText(path: string): Promise<string | undefined>;
  /** A transcript can be far too large to hold. */
  readLines(path: string, startByte?: number): AsyncIterable<string>;
  /** The rows of a query on an SQLite file. */
  query(path: string, sql: string, ...values: string[]): Promise<Record<string, unknown>[]>;
}

export const diskFiles: Files = {
  list: (folder) => readdir(folder).catch(unlessMissing),
  stamp: (path) =>
    stat(path).then(
      ({ mtimeMs, size }) => ({ modifiedAt: Math.floor(mtimeMs), sizeBytes: size }),
      unlessMissing,
    ),
  readText: (path) =>
    readFile(path).then((bytes) => new TextDecoder().decode(bytes), unlessMissing),
  async *readLines(path: string, start = 0): AsyncIterable<string> {
    const file = await open(path);
    try {
      yield* file.readLines({ start });
    } finally {
      await file.close();
    }
  },
  async query(path, sql, ...values) {
    using database = new DatabaseSync(path, { readOnly: true });
    return database.prepare(sql).all(...values);
  },
};

function unlessMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== "ENOENT") throw error;
  return undefined;
}

export interface Directories {
  /** The directory's canonical path. Rejects, with the cause, if it cannot be read. */
  resolve(path: string): Promise<string>;
}

export const localDirectories: Directories = {
  async resolve(path: string): Promise<string> {
    // The trailing separator makes a plain file fail too.
    await access(path + sep, constants.R_OK | constants.X_OK);
    return realpath(path);
  },
};
