import { execFileSync } from "node:child_process";
import { mkdirSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { scratchFolder } from "@homeward/testkit/scratch.fixture.ts";
import { expect, test } from "vitest";
import { MAX_ATTACHMENT_BYTES } from "../limits.ts";
import { readShareableFile } from "./shareable-file.ts";

function workspace(files: Record<string, string>) {
  const home = scratchFolder();
  const cwd = join(home, "repo");
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  }
  const env = { PATH: process.env.PATH, HOME: home, GIT_CEILING_DIRECTORIES: home };
  const read = (path: string) =>
    readShareableFile(cwd, path, env).then(
      ({ name, bytes }) => `${name}: ${bytes}`,
      (error) => error.message,
    );
  return {
    cwd,
    read,
    init: (path: string) => execFileSync("git", ["init", "-q", path], { cwd, env }),
  };
}

test("only a plain file inside, which is no dotfile and which git does not ignore, is read", async () => {
  const { cwd, read, init } = workspace({
    "docs/chart.png": "chart",
    ":odd *.txt": "odd",
    "huge.bin": "",
    "../repo-next/key": "secret",
    ".env": "secret",
    ".config/plain.txt": "secret",
    ".gitignore": "*.key\nbuild/\n",
    "site.key": "secret",
    "build/inner/out.txt": "secret",
    "vendor/.gitignore": "local.txt\ninner/\n",
    "vendor/inner/out.txt": "secret",
    "vendor/local.txt": "secret",
  });
  for (const path of [".", "vendor", "vendor/inner", "build/inner"]) init(path);
  const links = { in: "docs/chart.png", out: "../repo-next", env: ".env", key: "site.key" };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(cwd, name));
  execFileSync("mkfifo", [join(cwd, "pipe")]);
  truncateSync(join(cwd, "huge.bin"), MAX_ATTACHMENT_BYTES + 1);

  const verdicts = {
    "chart.png: chart": ["docs/chart.png", join(cwd, "docs/chart.png"), "in"],
    ":odd *.txt: odd": [":odd *.txt"],
    "not a file inside": ["../repo-next/key", "out/key", "missing", "docs", ".", "pipe", "a\0b"],
    "a dotfile": [".env", "env", ".config/plain.txt", ".git/config"],
    "Git ignores it": [
      "site.key",
      "key",
      "build/inner/out.txt",
      "vendor/local.txt",
      "vendor/inner/out.txt",
    ],
    "limit of 20 MiB": ["huge.bin"],
  };
  for (const [verdict, paths] of Object.entries(verdicts)) {
    for (const path of paths) expect(await read(path), path).toContain(verdict);
  }
});

test("outside a repository nothing is ignored, and in a broken one nothing is read", async () => {
  const { cwd, read } = workspace({ "notes.txt": "notes" });
  expect(await read("notes.txt")).toBe("notes.txt: notes");
  writeFileSync(join(cwd, ".git"), "gitdir: nowhere");
  expect(await read("notes.txt")).toContain("Git cannot say");
});
