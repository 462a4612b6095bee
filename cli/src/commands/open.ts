import { spawn } from "node:child_process";
import { once } from "node:events";
import { basename } from "node:path";
import { isoTime, MINUTE_MS } from "@homeward/base";
import { unwrap } from "@homeward/sdk";
import {
  findTerminalDialect,
  HOSTED_VARIABLE,
  type TerminalDialect,
} from "@homeward/server/terminal-dialects";
import which from "which";
import { type Config, loadConfig, programEnvironment } from "../config/load-config.ts";
import { AGENT_PRESETS } from "../config/presets.ts";
import { findNamed } from "../conversation/find-sessions.ts";
import { findOrStartDaemon } from "../home/start-daemon.ts";
import type { ConfigOptions } from "../options.ts";
import { isHooked } from "../setup/hook-files.ts";
import { print } from "../terminal/print.ts";

/** A worktree that was removed is made again, with its set-up. */
const REOPEN_TIMEOUT_MS = 15 * MINUTE_MS;

export async function open(name: string, options: ConfigOptions): Promise<void> {
  const config = loadConfig(options);
  const client = (await findOrStartDaemon(options)).patientClient(REOPEN_TIMEOUT_MS);
  const { sessions } = await unwrap(client.GET("/sessions"));
  const { sessionId: id, agent, terminal } = findNamed(sessions, name);
  const attach = `Use: homeward attach ${id}`;

  const dialect = findTerminalDialect(terminal?.program ?? "") ?? dialectOf(agent, config);
  if (dialect === undefined)
    throw new Error(`Homeward cannot reopen a session of ${agent} in its own program. ${attach}`);
  const env = { ...programEnvironment(config), ...config.agents[agent]?.env };
  delete env[HOSTED_VARIABLE];
  // Where one program is both, the config may say where it is.
  const { command = "" } = config.agents[agent] ?? {};
  const program = which.sync(basename(command) === dialect.name ? command : dialect.name, {
    nothrow: true,
    path: env.PATH,
  });
  if (program === null) throw new Error(`${dialect.name} is not on the PATH. ${attach}`);

  const params = { path: { id } };
  const { conversationId, cwd } = await unwrap(client.POST("/session/{id}/reopen", { params }));
  const report = (event: "opened" | "closed", pid: number): Promise<unknown> => {
    const body = { agent: dialect.name, conversationId, cwd, pid, event, at: isoTime(Date.now()) };
    return unwrap(client.POST("/terminals/report", { body }));
  };

  // The daemon lets go before the program reads the conversation.
  await report("opened", process.pid);
  const isWoken = isHooked(dialect) && dialect.wake !== undefined;
  print(
    `Opening ${dialect.title} in ${cwd}. Events ${isWoken ? "go to it" : "wait until you quit it"}.`,
  );
  // Ctrl-C is for the program.
  process.on("SIGINT", () => {});
  const child = spawn(program, [...dialect.reopen, conversationId], { cwd, env, stdio: "inherit" });
  const exited = once(child, "exit");
  const { pid = process.pid } = child;
  // The program can outlive us. If either report is lost, the daemon sees that a process is gone.
  const [[code]] = await Promise.all([exited, report("opened", pid).catch(() => {})]);
  await report("closed", pid).catch(() => {});
  process.exitCode = code ?? 1;
}

/** By the agent's name, or else by the preset whose command it runs. */
function dialectOf(agent: string, config: Config): TerminalDialect | undefined {
  const command = basename(config.agents[agent]?.command ?? "");
  const [preset = ""] = AGENT_PRESETS.entries().find(([, each]) => each.command === command) ?? [];
  return findTerminalDialect(agent) ?? findTerminalDialect(preset);
}
