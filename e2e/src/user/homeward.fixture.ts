import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { MINUTE_MS } from "@homeward/base";
import { locateHome } from "@homeward/cli/home/home-folder.ts";
import { readLiveOwner } from "@homeward/cli/home/owner.ts";
import { createClient } from "@homeward/sdk";
import { scratchFolder } from "@homeward/testkit/scratch.fixture.ts";
import { onTestFinished, vi } from "vitest";

const MAIN = join(import.meta.dirname, "../../../cli/src/main.ts");

const { PATH, NODE_COMPILE_CACHE } = process.env;

interface RunOptions {
  cwd?: string;
  env?: Record<string, string | undefined>;
  /** Written to standard input, which is then closed. */
  input?: string;
}

/**
 * A user with a home folder and a workspace of their own, who runs the real command. Call it inside
 * a test: whatever it started is ended when that test does.
 */
export function scratchHome(baseEnv: RunOptions["env"] = {}) {
  const root = scratchFolder();
  const home = locateHome(join(root, "home"));
  const workspace = join(root, "workspace");
  mkdirSync(workspace);
  // `run` and `follow` leave a daemon behind, on purpose.
  onTestFinished(() => endDaemon("SIGTERM"));

  /** Waits for the process, which still holds its databases when it has withdrawn its address. */
  async function endDaemon(signal: NodeJS.Signals) {
    const owner = readLiveOwner(home);
    if (owner === undefined) return;
    process.kill(owner.pid, signal);
    await vi.waitUntil(() => !isRunning(owner.pid), { timeout: MINUTE_MS });
  }

  /** Starts `homeward ARGS`. It sees none of the developer's tokens or settings. */
  function start(args: string[], { cwd = workspace, env, input }: RunOptions = {}) {
    const child = spawn(process.execPath, [MAIN, ...args], {
      cwd,
      env: { PATH, NODE_COMPILE_CACHE, HOME: root, HOMEWARD_HOME: home.folder, ...baseEnv, ...env },
    });
    if (input !== undefined) child.stdin.end(input);
    return watch(child);
  }

  /** Starts `serve` or `relay`, and resolves once it listens. */
  async function listen(args: string[], options?: RunOptions) {
    const running = start(args, options);
    await running.waitFor(/listening on http/);
    const { url: baseUrl, token } = readLiveOwner(home)!;
    return { ...running, baseUrl, token, client: createClient({ baseUrl, token }) };
  }

  return {
    root,
    home,
    workspace,
    start,
    listen,
    endDaemon,
    run: (args: string[], options?: RunOptions) => start(args, { input: "", ...options }).ended,
    serve: (args: string[] = [], options?: RunOptions) =>
      listen(["serve", "--port", "0", ...args], options),
    relayCredential: () => readFileSync(home.relayCredentialFile, "utf8").trim(),
    configure(config: object | string) {
      mkdirSync(home.folder, { recursive: true });
      const text = typeof config === "string" ? config : JSON.stringify(config, null, 2);
      writeFileSync(home.configFile, text);
    },
  };
}

/** Collects a process's output, and ends the process with the test. */
export function watch(child: ReturnType<typeof spawn>) {
  const output = { stdout: "", stderr: "" };
  child.stdout!.setEncoding("utf8").on("data", (text) => (output.stdout += text));
  child.stderr!.setEncoding("utf8").on("data", (text) => (output.stderr += text));
  const ended = once(child, "close").then(([code]) => ({ code: code as number | null, ...output }));

  function stop(signal: NodeJS.Signals = "SIGTERM") {
    child.kill(signal);
    return ended;
  }
  onTestFinished(async () => void (await stop()));

  async function waitFor(pattern: RegExp) {
    const failed = ended.then(({ stdout, stderr }) => {
      throw new Error(`It ended without printing ${pattern}:\n${stdout}${stderr}`);
    });
    failed.catch(() => {});
    while (!pattern.test(output.stdout)) await Promise.race([once(child.stdout!, "data"), failed]);
    return pattern.exec(output.stdout)!;
  }

  return { child, output, ended, stop, waitFor };
}

/** An orphan that has ended stays listed where nothing reaps it, as in some containers. */
export function isRunning(pid: number) {
  const { stdout } = spawnSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" });
  return /^\s*[^Z\s]/.test(stdout);
}
