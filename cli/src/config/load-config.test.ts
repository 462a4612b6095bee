import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@homeward/testkit/scratch.fixture.ts";
import { afterEach, expect, test, vi } from "vitest";
import { loadConfig } from "./load-config.ts";

afterEach(() => vi.unstubAllEnvs());

function load(content: string | Buffer, folder = scratchFolder()) {
  writeFileSync(join(folder, "config.yaml"), content);
  return loadConfig({ home: folder });
}

const CLEAN = "defaultAgent: qwen\nworkspaces:\n  - cwd: /srv/部件\n    trusted: false\n";
const utf16 = (text: string) => Buffer.from(`\ufeff${text}`, "utf16le");

test.each([
  ["a byte-order mark", `\ufeff${CLEAN}`],
  ["Windows line ends", CLEAN.replaceAll("\n", "\r\n")],
  ["lone carriage returns", CLEAN.replaceAll("\n", "\r")],
  ["UTF-16, as PowerShell writes it", utf16(CLEAN.replaceAll("\n", "\r\n"))],
  ["big-endian UTF-16", utf16(CLEAN).swap16()],
  ["stray spaces and empty lines", CLEAN.replaceAll("\n", "  \n\n")],
])("a file with %s reads like a clean one", (_, content) => {
  expect(load(content)).toMatchObject({
    defaultAgent: "qwen",
    workspaces: [{ cwd: "/srv/部件", trusted: false }],
  });
});

test("a preset needs only its name, and keeps what is not changed", () => {
  const { agents, defaultAgent } = load("agents:\n  gemini:\n  qwen: { env: { DEBUG: 1 } }");
  expect(defaultAgent).toBe("gemini");
  expect(agents).toMatchObject({
    gemini: { command: "gemini", args: ["--acp"] },
    qwen: { command: "qwen", args: ["--acp"], env: { DEBUG: "1" } },
    claude: { command: "claude-agent-acp", args: [] },
    codex: { command: "codex-acp", args: [] },
    opencode: { command: "opencode", args: ["acp"] },
    copilot: { command: "copilot", args: ["--acp", "--stdio"] },
  });
});

test("with no agent named, the default is the first preset that is installed", () => {
  const folder = scratchFolder();
  vi.stubEnv("PATH", folder);
  expect(load("").defaultAgent).toBeUndefined();
  writeFileSync(join(folder, "opencode"), "", { mode: 0o755 });
  expect(load("").defaultAgent).toBe("opencode");
});

test("relative paths are meant from the file's folder", () => {
  const folder = scratchFolder();
  const config = load("agents: { mine: { command: ./agent } }\nworkspaces: [cwd: src]", folder);
  expect(config.agents.mine!.command).toBe(join(folder, "agent"));
  expect(config.workspaces[0]!.cwd).toBe(join(folder, "src"));
});

test("with no file the starter applies, and nothing is written", () => {
  const home = scratchFolder();
  expect(loadConfig({ home }).isStarter).toBe(true);
  expect(readdirSync(home)).toEqual([]);
});

test("a file that was named and is not there is an error", () => {
  const config = join(scratchFolder(), "typo.yaml");
  expect(() => loadConfig({ config })).toThrow(`${config}: there is no such file.`);
});

test("a file over 1 MiB is refused", () => {
  expect(() => load("#".repeat(1024 * 1024 + 1))).toThrow("over the limit of 1 MiB");
});
