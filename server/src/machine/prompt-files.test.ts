import { execFileSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { DAY_MS } from "@homeward/base";
import { scratchFolder } from "@homeward/testkit/scratch.fixture.ts";
import { expect, test } from "vitest";
import { writePromptFile } from "./prompt-files.ts";

const FOLDER = ".homeward-untrusted";

test("git adds none of it, even where the repository asks for every file", async () => {
  const cwd = scratchFolder();
  const git = (...args: string[]) => execFileSync("git", args, { cwd, encoding: "utf8" });
  git("init", "--quiet");
  writeFileSync(join(cwd, ".gitignore"), "!*\n!*.txt\n");
  const path = await writePromptFile(cwd, "A log.", Date.now());
  await writePromptFile(cwd, { name: "a.png", bytes: Buffer.from([0]) }, Date.now());
  git("add", "--all");

  expect(readFileSync(path, "utf8")).toBe("A log.");
  expect(git("status", "--porcelain")).toBe("A  .gitignore\n");
});

test("the same text has one path, and a file goes once it is 30 days old", async () => {
  const cwd = scratchFolder();
  const write = (text: string, days = 0) => writePromptFile(cwd, text, Date.now() + days * DAY_MS);
  const [first, again] = await Promise.all([write("One."), write("One.")]);
  await write("Two.", 29);

  expect([again, readFileSync(first, "utf8")]).toEqual([first, "One."]);
  await write("Three.", 31);
  expect(existsSync(first)).toBe(false);
});

test("a checkout's link or ignore file under our names is refused", async () => {
  const [linked, planted, elsewhere] = [scratchFolder(), scratchFolder(), scratchFolder()];
  symlinkSync(elsewhere, join(linked, FOLDER));
  mkdirSync(join(planted, FOLDER));
  writeFileSync(join(planted, FOLDER, ".gitignore"), "!*\n");

  await expect(writePromptFile(linked, "A log.", 0)).rejects.toThrow("is not a folder");
  await expect(writePromptFile(planted, "A log.", 0)).rejects.toThrow("is not Homeward's");
  expect(readdirSync(elsewhere)).toEqual([]);
});

test("an attachment keeps its bytes, under a name that stays in the folder", async () => {
  const cwd = scratchFolder();
  const bytes = Buffer.from([0, 255, 10]);
  const path = await writePromptFile(cwd, { name: "../../图 1\n.png", bytes }, Date.now());
  expect(path.slice(cwd.length)).toMatch(/^\/\.homeward-untrusted\/\w{16}-\.\._\.\._图_1_\.png$/);
  expect(readFileSync(path)).toEqual(bytes);
});
