import { randomBytes } from "node:crypto";
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { MINUTE_MS, SECOND_MS } from "@homeward/base";
import { startModel } from "@homeward/testkit/loopback-model";
import { findFreePort } from "@homeward/testkit/ports.ts";
import { type ScriptedAgent, startPipedAgent } from "@homeward/testkit/scripted-agent";
import {
  type AgentStandIn,
  combineStandIns,
  followStandIns,
  type Heard,
} from "./agent-stand-in.ts";
import { controlDaemon, type DaemonProcess } from "./daemon-process.ts";
import type { Driver, DriverAction } from "./driver-file.ts";
import { type ShellProcess, startShell } from "./shell.ts";

export const DEFAULT_TIMEOUT_MS = MINUTE_MS;

/** A daemon under a driver, with scratch folders, secrets, an agent and a model of its own. */
export interface DrivenDaemon extends DaemonProcess {
  driver: Driver;
  timeoutMs: number;
  baseUrl: string;
  token: string;
  relayCredential: string;
  /** The scratch folder that holds all others. */
  root: string;
  workspace: string;
  untrustedWorkspace: string;
  standIn: AgentStandIn;
  agent: ScriptedAgent;
  /** Each call of the result gives what the agent has been sent since the last. */
  followAgent(): () => Heard[];
  /** Runs one of the driver's commands, which must exist, and returns what it printed. */
  run(action: DriverAction, variables?: Record<string, string>): Promise<string>;
  /** Tells of each start, kill and command, until the function that it returns is called. */
  onNote(listener: (text: string) => void): () => void;
  /** Stops the daemon and removes all that was made for it. */
  close(): Promise<void>;
}

/** Prepares everything. `start()` then runs the daemon. */
export async function driveDaemon(driver: Driver): Promise<DrivenDaemon> {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "homeward-conformance-")));
  const agent = startPipedAgent(join(root, "agent"));
  const model = await startModel();
  const closed = new AbortController();
  const port = await findFreePort(closed.signal);
  const timeoutMs = driver.timeoutSeconds ? driver.timeoutSeconds * SECOND_MS : DEFAULT_TIMEOUT_MS;
  const inputs = {
    PORT: String(port),
    BASE_URL: `http://127.0.0.1:${port}`,
    TOKEN: randomBytes(24).toString("hex"),
    RELAY_CREDENTIAL: randomBytes(24).toString("hex"),
    DATA_DIR: makeFolder(root, "data"),
    WORKSPACE: makeFolder(root, "workspace"),
    UNTRUSTED_WORKSPACE: makeFolder(root, "untrusted"),
    AGENT_COMMAND: agent.command,
    MODEL_URL: model.baseUrl,
  };

  const listeners = new Set<(text: string) => void>();
  function note(text: string): void {
    for (const listener of listeners) listener(text);
  }

  function shell(command: string, variables: Record<string, string> = {}): ShellProcess {
    const environment = { ...process.env, ...driver.environment, ...inputs, ...variables };
    return startShell(command, driver.directory, environment);
  }

  async function run(action: DriverAction, variables?: Record<string, string>): Promise<string> {
    const command = driver[action];
    if (command === undefined) throw new Error(`The driver has no ${action} command.`);
    note(["the driver ran", action, ...Object.values(variables ?? {})].join(" "));
    const running = shell(command, variables);
    const timer = setTimeout(() => running.signal("SIGKILL"), timeoutMs);
    const end = await running.ended.finally(() => clearTimeout(timer));
    if (end === 0) return running.stdout().trim();
    throw new Error(`The driver's ${action} command failed (${end}):\n${running.output()}`);
  }

  const startCommand = (variables?: Record<string, string>) => shell(driver.start, variables);
  const daemon = controlDaemon({ startCommand, port, timeoutMs, note });
  const removeFolders = () => rmSync(root, { recursive: true, force: true, maxRetries: 5 });
  process.on("exit", removeFolders);
  return {
    ...daemon,
    driver,
    timeoutMs,
    baseUrl: inputs.BASE_URL,
    token: inputs.TOKEN,
    relayCredential: inputs.RELAY_CREDENTIAL,
    root,
    workspace: inputs.WORKSPACE,
    untrustedWorkspace: inputs.UNTRUSTED_WORKSPACE,
    standIn: combineStandIns(agent, model),
    agent,
    followAgent: () => followStandIns(agent, model),
    run,
    onNote(listener): () => void {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    async close(): Promise<void> {
      process.off("exit", removeFolders);
      await daemon.stop().finally(agent.close).finally(model.close).finally(removeFolders);
      closed.abort();
    },
  };
}

function makeFolder(root: string, name: string): string {
  mkdirSync(join(root, name), { mode: 0o700 });
  return join(root, name);
}
