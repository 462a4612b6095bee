import { hash } from "node:crypto";
import { lstat, mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { DAY_MS } from "@homeward/base";

const FOLDER = ".homeward-untrusted";
/** It hides itself too, so nothing in the user's repository has to change. */
const IGNORE_ALL = "*\n";
const FILE_NAME = /^[0-9a-f]{16}\.txt$/;
const KEPT_MS = 30 * DAY_MS;

/** A checkout can be a stranger's, and may hold a link or an ignore file under the names that we use. */
export async function writePromptFile(cwd: string, text: string, now: number): Promise<string> {
  const folder = join(cwd, FOLDER);
  await mkdir(folder, { mode: 0o700 }).catch(unlessThere);
  if (!(await lstat(folder)).isDirectory()) throw new Error(`${folder} is not a folder.`);
  const ignoreFile = join(folder, ".gitignore");
  await writeFile(ignoreFile, IGNORE_ALL, { flag: "wx" }).catch(unlessThere);
  // Git does not follow a link to an ignore file.
  if (!(await lstat(ignoreFile)).isFile() || (await readFile(ignoreFile, "utf8")) !== IGNORE_ALL) {
    throw new Error(`${ignoreFile} is not Homeward's. Delete it.`);
  }

  await removeOldFiles(folder, now);
  const path = join(folder, `${hash("sha256", text).slice(0, 16)}.txt`);
  await rm(path, { force: true });
  await writeFile(path, text, { flag: "wx" });
  return path;
}

async function removeOldFiles(folder: string, now: number): Promise<void> {
  for (const name of (await readdir(folder)).filter((each) => FILE_NAME.test(each))) {
    const { mtimeMs } = await lstat(join(folder, name));
    if (now - mtimeMs > KEPT_MS) await rm(join(folder, name), { force: true });
  }
}

function unlessThere(error: NodeJS.ErrnoException): void {
  if (error.code !== "EEXIST") throw error;
}
