import { spawn, spawnSync } from "node:child_process";
import { existsSync, readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@homeward/testkit/scratch.fixture.ts";
import { expect, onTestFinished, test } from "vitest";
import { MAX_SHELL_OUTPUT_BYTES } from "../limits.ts";
import { runShell, type ShellRequest } from "./shell.ts";

const PATIENCE = { timeout: 20_000 };

async function expectEnd(pid: string) {
  expect(pid).toMatch(/^\d+$/);
  // In a container nothing may reap it.
  const state = () => spawnSync("ps", ["-o", "stat=", "-p", pid], { encoding: "utf8" }).stdout;
  await expect.poll(state, PATIENCE).toMatch(/^\s*(Z|$)/);
}

function run(command: string, call: Partial<ShellRequest> = {}) {
  const { signal } = new AbortController();
  return runShell({ command, cwd: scratchFolder(), signal, ...call }, { PATH: process.env.PATH });
}

test("a command runs in the directory with no input, and its errors keep their place", async () => {
  const cwd = realpathSync(scratchFolder());
  expect(await run(`pwd; echo "it's wrong" >&2; cat; echo end; exit 3`, { cwd })).toEqual({
    output: `${cwd}\nit's wrong\nend\n`,
    exitCode: 3,
    truncated: false,
    timedOut: false,
  });
});

test("of long output only the end is kept", async () => {
  const { output, truncated } = await run("seq 50000");
  expect(truncated).toBe(true);
  expect(output).toHaveLength(MAX_SHELL_OUTPUT_BYTES);
  expect(output).toMatch(/50000\n$/);
});

test("a command is ended at its time limit, or when its caller goes", async () => {
  const ended = { exitCode: undefined, output: "" };
  expect(await run("sleep 600", { timeLimitMs: 1 })).toMatchObject({ ...ended, timedOut: true });
  const signal = AbortSignal.timeout(50);
  expect(await run("sleep 600", { signal })).toMatchObject({ ...ended, timedOut: false });
});

test("what it left in the background ends with it", async () => {
  const pid = (await run("sleep 600 & echo $!")).output.trim();
  await expectEnd(pid);
});

test("a command ends with a daemon that is killed", async () => {
  const cwd = scratchFolder();
  const script = `
    import { runShell } from ${JSON.stringify(import.meta.resolve("./shell.ts"))};
    const command = "echo $$ > pid.new; mv pid.new pid; exec sleep 100";
    runShell({ command, cwd: ".", signal: new AbortController().signal }, process.env);`;
  const options = { cwd, env: { PATH: process.env.PATH }, stdio: "ignore" } as const;
  const daemon = spawn(process.execPath, ["--input-type=module", "-e", script], options);
  onTestFinished(() => void daemon.kill("SIGKILL"));
  await expect.poll(() => existsSync(join(cwd, "pid")), PATIENCE).toBe(true);
  daemon.kill("SIGKILL");
  await expectEnd(readFileSync(join(cwd, "pid"), "utf8").trim());
});

test("a command that waits for its own jobs is not held up", async () => {
  expect(await run("true & wait; echo end")).toMatchObject({ output: "end\n", exitCode: 0 });
});
