import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { describeError, SECOND_MS } from "@homeward/base";
import {
  findTerminalDialect,
  TERMINAL_DIALECTS,
  type TerminalDialect,
} from "@homeward/server/terminal-dialects";
import { isInstalled } from "../config/agents.ts";
import { type Config, loadConfig } from "../config/load-config.ts";
import { PACKAGE_BY_COMMAND } from "../config/presets.ts";
import { lookForDaemon } from "../home/find-daemon.ts";
import { createHome, type Home, locateHome } from "../home/home-folder.ts";
import { readLiveOwner } from "../home/owner.ts";
import { findOrStartDaemon, lookForAnswer } from "../home/start-daemon.ts";
import {
  hookFolder,
  readNote,
  removeNote,
  type StartWith,
  writeNote,
} from "../hooks/hook-folder.ts";
import { isLauncherCurrent, writeLauncher } from "../hooks/launcher.ts";
import type { ConfigOptions } from "../options.ts";
import { planGitHubLogin } from "../setup/github-login.ts";
import { type Change, isHooked, planHooking, planUnhooking } from "../setup/hook-files.ts";
import { describeTooOld, findInstalled, type Installed } from "../setup/installed.ts";
import {
  canInstall,
  describeService,
  installService,
  isOurs,
  removeService,
} from "../setup/service.ts";
import { print, printError, write } from "../terminal/print.ts";
import { UsageError } from "../usage-error.ts";
import { doctor } from "./doctor.ts";
import { stopOwner } from "./stop.ts";

const SERVICE_START_MS = 30 * SECOND_MS;

interface SetupOptions extends ConfigOptions {
  agent?: string[];
  yes?: boolean;
  remove?: boolean;
  service: boolean;
}

type Ask = (question: string) => Promise<boolean>;

export async function setup(options: SetupOptions): Promise<void> {
  const dialects = options.agent?.map(dialectNamed) ?? TERMINAL_DIALECTS;
  const keyboard = options.yes
    ? undefined
    : createInterface({ input: process.stdin, terminal: false });
  const lines = keyboard?.[Symbol.asyncIterator]();

  async function ask(question: string): Promise<boolean> {
    write(`\n${question} [Y/n] `, "bold");
    const line = await lines?.next();
    if (line === undefined || !process.stdin.isTTY) print(line?.value ?? (line ? "" : "yes"));
    if (line?.done)
      throw new UsageError("Nobody answered. To go on without being asked, add --yes.");
    return line === undefined || /^(?:y|yes|)$/i.test(line.value.trim());
  }

  try {
    await (options.remove ? remove : install)([...new Set(dialects)], options, ask);
  } finally {
    keyboard?.close();
  }
}

function dialectNamed(name: string): TerminalDialect {
  const dialect = findTerminalDialect(name.trim().toLowerCase());
  if (dialect !== undefined) return dialect;
  throw new UsageError(
    `${JSON.stringify(name)} cannot be hooked. These can: ${namesOf(TERMINAL_DIALECTS)}.`,
  );
}

function namesOf(dialects: readonly TerminalDialect[]): string {
  return dialects.map(({ name }) => name).join(", ");
}

async function install(
  dialects: TerminalDialect[],
  options: SetupOptions,
  ask: Ask,
): Promise<void> {
  const home = locateHome(options.home);
  const config = loadConfig(options);
  const agents = await findInstalled(dialects, config);
  const missing = dialects.filter((one) => !agents.some(({ dialect }) => dialect === one));
  if (agents.length === 0 || (options.agent && missing.length > 0))
    throw new Error(
      `Not found on the PATH: ${namesOf(missing)}. Install an agent, and run this again.`,
    );
  for (const agent of agents) describeAgent(agent);

  const login = await planGitHubLogin(config);
  const launcher = {
    summary: `Write the script that the hooks run, ${hookFolder(home).launcher}`,
    apply: () => writeLauncher(home),
  };
  const hooks = planEach(agents, ({ dialect, isRecent }) => planHooking(home, dialect, isRecent));
  const changes = [
    ...(isLauncherCurrent(home) ? [] : [launcher]),
    ...hooks,
    ...(login ? [login] : []),
  ];
  if (!(await agree(changes, ask))) return;
  createHome(home);
  for (const change of changes) await change.apply();
  const configFile = options.config === undefined ? undefined : config.path;
  if (configFile !== undefined) changeStart(home, { config: configFile });

  for (const { dialect } of agents) await offerBridge(dialect, config, ask);
  const isService = options.service && (await offerService(home, configFile, ask));
  if (login && !isService && readLiveOwner(home))
    print("Restart Homeward, so that it takes up gh's login.");
  await findOrStartDaemon(options);
  if (hooks.length > 0)
    print(
      "\nAgents that are open now need a restart. After that, open pull requests as you always do.",
    );
  print();
  await doctor(options);
}

function describeAgent(agent: Installed): void {
  const { dialect, version = "", isRecent } = agent;
  print(`Found ${dialect.title} ${version}`.trim(), "bold");
  const tooOld = isRecent || dialect.wake === undefined ? [] : [describeTooOld(agent)];
  for (const note of [...tooOld, ...dialect.notes]) print(`  ${note}`);
}

/** One file that cannot be parsed stops all of them, before any is written. */
function planEach<Item>(items: Item[], plan: (item: Item) => Change | undefined): Change[] {
  try {
    return items.flatMap((item) => plan(item) ?? []);
  } catch (error) {
    throw new Error(
      `${describeError(error)} Nothing was changed. Mend it, or name the other agents with --agent.`,
    );
  }
}

async function agree(changes: Change[], ask: Ask): Promise<boolean> {
  if (changes.length === 0) {
    print("\nThere is nothing to change.");
    return true;
  }
  print("\nThis will:");
  for (const { summary } of changes) print(`- ${summary}`);
  if (await ask("Go on?")) return true;
  print("Nothing was changed.");
  process.exitCode = 1;
  return false;
}

function changeStart(home: Home, change: StartWith): void {
  const { startWith } = hookFolder(home);
  writeNote(startWith, { ...readNote<StartWith>(startWith), ...change });
}

async function offerBridge(
  { name, title }: TerminalDialect,
  config: Config,
  ask: Ask,
): Promise<void> {
  const agent = config.agents[name];
  const bridge = agent && !isInstalled(agent) && PACKAGE_BY_COMMAND.get(agent.command);
  const why = `To wake a session after its terminal has closed, ${title} needs a bridge.`;
  if (!bridge || !(await ask(`${why} Run npm install --global ${bridge}?`))) return;
  const npm = spawn("npm", ["install", "--global", bridge], {
    stdio: ["ignore", "inherit", "inherit"],
  });
  const [code] = await once(npm, "close").catch(() => []);
  if (code !== 0) printError(`note: ${bridge} could not be installed.`);
}

async function offerService(
  home: Home,
  configFile: string | undefined,
  ask: Ask,
): Promise<boolean> {
  const service = describeService(home, configFile);
  const question = `Run Homeward as a service from now on, and at each login (${service.path})?`;
  if (!(await canInstall(service)) || !(await ask(question))) return false;
  const owner = lookForDaemon({ home: home.folder })?.owner;
  if (owner?.command === "serve") await stopOwner(owner);
  try {
    await installService(service);
  } catch (error) {
    printError(
      `note: The service could not be installed, so hooks will start Homeward. ${describeError(error)}`,
    );
    return false;
  }
  changeStart(home, { service: service.start });
  const deadline = Date.now() + SERVICE_START_MS;
  while (!(await lookForAnswer({ home: home.folder })) && Date.now() < deadline) await sleep(50);
  return true;
}

async function remove(dialects: TerminalDialect[], options: SetupOptions, ask: Ask): Promise<void> {
  const home = locateHome(options.home);
  const { launcher, startWith, conversations, originals } = hookFolder(home);
  const changes = planEach(dialects, (dialect) => planUnhooking(home, dialect));
  const isLast = !TERMINAL_DIALECTS.some(
    (dialect) => !dialects.includes(dialect) && isHooked(dialect),
  );
  const service = describeService(home, undefined);
  if (isLast && options.service && isOurs(service))
    changes.push({
      summary: `Stop the service, and delete ${service.path}`,
      apply: () => removeService(service),
    });
  if (isLast && existsSync(launcher)) {
    // A waiting hook ends once its note is gone.
    const apply = (): void => [launcher, startWith, conversations, originals].forEach(removeNote);
    changes.push({ summary: `Delete ${launcher}`, apply });
  }
  if (!(await agree(changes, ask)) || changes.length === 0) return;
  for (const change of changes) await change.apply();
  print(`Done. Your sessions and the config stay in ${home.folder}.`);
}
