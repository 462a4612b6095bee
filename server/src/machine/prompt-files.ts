import { hash } from "node:crypto";
import { lstat, mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { DAY_MS } from "@homeward/base";
import pLimit from "p-limit";

const FOLDER = ".homeward-untrusted";
/**
 * They hide themselves too, so nothing in the user's repository has to change. Gemini CLI refuses to
 * read what git ignores. It drops a line's leading space and git does not, so only Gemini CLI takes
 * the second line for an exception. So would npm, if it had no file of its own.
 */
const IGNORE_FILES = { ".gitignore": "*\n !*\n", ".npmignore": "*\n" };
const FILE_NAME = /^[0-9a-f]{16}(?:\.txt$|-)/;
const MAX_NAME_LENGTH = 50;
const KEPT_MS = 30 * DAY_MS;

export interface NamedBytes {
  name: string;
  bytes: Buffer;
}

const enqueue = pLimit(1);

export function writePromptFile(
  cwd: string,
  content: string | NamedBytes,
  now: number,
): Promise<string> {
  const [data, ending] =
    typeof content === "string" ? [content, ".txt"] : [content.bytes, `-${safeName(content.name)}`];
  return enqueue(() => write(cwd, data, ending, now));
}

/** Its sender chose the name, which goes into a path and a prompt. Its end has the extension. */
function safeName(name: string): string {
  return [...name.replace(/[^\p{L}\p{N}.]+/gu, "_")].slice(-MAX_NAME_LENGTH).join("");
}

/** A checkout can be a stranger's, and may hold a link or an ignore file under the names that we use. */
async function write(
  cwd: string,
  data: string | Buffer,
  ending: string,
  now: number,
): Promise<string> {
  const folder = join(cwd, FOLDER);
  await mkdir(folder, { mode: 0o700 }).catch(unlessThere);
  if (!(await lstat(folder)).isDirectory()) throw new Error(`${folder} is not a folder.`);
  for (const [name, rules] of Object.entries(IGNORE_FILES)) {
    const file = join(folder, name);
    await writeFile(file, rules, { flag: "wx" }).catch(unlessThere);
    // Git does not follow a link to an ignore file.
    const found = (await lstat(file)).isFile() && (await readFile(file, "utf8"));
    if (found !== rules) throw new Error(`${file} is not Homeward's. Delete it.`);
  }

  await removeOldFiles(folder, now);
  const path = join(folder, `${hash("sha256", data).slice(0, 16)}${ending}`);
  await rm(path, { force: true });
  await writeFile(path, data, { flag: "wx" });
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
