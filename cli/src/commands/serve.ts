import { randomUUID } from "node:crypto";
import { type Connection, explainingFaults, openDatabase, systemClock } from "@homeward/base";
import {
  createAcpTransport,
  createDaemon,
  createMachine,
  type Daemon,
  type DaemonOptions,
  localDirectories,
} from "@homeward/server";
import { isInstalled } from "../config/agents.ts";
import { forgeAccounts } from "../config/forge-accounts.ts";
import { type Config, loadConfig, programEnvironment } from "../config/load-config.ts";
import { writeStarter } from "../config/write-starter.ts";
import { noteMissingSessions, refuseEmptied } from "../home/databases.ts";
import { createHome, locateHome } from "../home/home-folder.ts";
import { announceOwner, signInLink } from "../home/owner.ts";
import { loadSecrets, type Secrets } from "../home/secrets.ts";
import { announceToHooks, missedReportsIn, noteStopped } from "../hooks/serve-hooks.ts";
import { joinNetwork } from "../network.ts";
import type { ConfigOptions } from "../options.ts";
import { backupRoute } from "../serve/backup-route.ts";
import { createChannels } from "../serve/channels.ts";
import { listen } from "../serve/listener.ts";
import { stderrLog } from "../serve/log.ts";
import { servePage } from "../serve/page.ts";
import { rotateLog } from "../serve/rotate-log.ts";
import { stopRequested } from "../serve/stop-signal.ts";
import { whatsMissing } from "../serve/whats-missing.ts";
import { print, printError } from "../terminal/print.ts";

interface ServeOptions extends ConfigOptions {
  host: string;
  port: number;
}

export async function serve(options: ServeOptions): Promise<void> {
  const stopped = stopRequested();
  const home = locateHome(options.home);
  const config = loadConfig(options);

  // Whether we are stopped or a step fails, these are undone in reverse.
  await using opened = new AsyncDisposableStack();
  // A gh that waits on the network would keep us from exiting. It goes once the databases are
  // closed, so that its silence is not stored as an answer.
  const programs = opened.adopt(new AbortController(), (controller) => controller.abort());
  const listener = opened.use(await listen(options, home));
  createHome(home);
  const adapterDatabase = opened.use(openDatabase(home.adapterDatabase));
  const lost = await explainingFaults(home.adapterDatabase, () =>
    noteMissingSessions(home, adapterDatabase),
  );
  const daemonDatabase = opened.use(openDatabase(home.daemonDatabase));
  if (lost.length === 0) refuseEmptied(home, daemonDatabase, adapterDatabase);
  opened.defer(rotateLog(home.logFile, process.stderr.fd, systemClock, stderrLog));
  const secrets = loadSecrets(home);
  writeStarter(home, config);

  const url = listener.localUrl;
  const machine = createMachine({
    env: programEnvironment(config),
    agents: config.agents,
    accounts: forgeAccounts(config),
    worktreesFolder: home.worktreesFolder,
    signal: programs.signal,
  });
  const isRateLimited = (host: string): boolean => channels.isRateLimited(host);
  const hooks = { hookToken: randomUUID(), missedReports: missedReportsIn(home) };
  const daemon = await explainingFaults(home.daemonDatabase, () =>
    createLocalDaemon(
      config,
      { machine, isRateLimited, ...hooks },
      secrets,
      daemonDatabase,
      new URL(url).hostname,
    ),
  );
  const notices = [...lost, ...whatsMissing(config), ...joinNetwork(process.env, config, url)];
  const channels = await explainingFaults(home.adapterDatabase, () =>
    createChannels(config, home, [{ baseUrl: url, ...secrets }], adapterDatabase, notices),
  );
  daemon.app.route("/", channels.routes);
  daemon.app.route(
    "/",
    backupRoute(home, {
      [home.daemonDatabase]: daemonDatabase,
      [home.adapterDatabase]: adapterDatabase,
    }),
  );
  // Side by side, because a channel may be waiting for an agent that only the daemon's stop ends.
  opened.defer(async () => void (await Promise.all([channels.stop(), daemon.stop()])));
  await explainingFaults(home.daemonDatabase, () => daemon.start());
  listener.answerWith(daemon.app.fetch);
  await explainingFaults(home.adapterDatabase, () => channels.start());

  const { token } = secrets;
  const forHooks = { url, pid: process.pid, token: hooks.hookToken };
  opened.defer(announceToHooks(home, forHooks, config.terminals.exclude));
  opened.defer(announceOwner(home, { command: "serve", pid: process.pid, url, token, notices }));
  for (const notice of notices) printError(`note: ${notice}`);
  print(`listening on ${listener.url}\npage: ${signInLink(url, token)}`);
  // A terminal that closes under the daemon is no wish to have it stay down.
  if ((await stopped) !== "SIGHUP") noteStopped(home);
}

function createLocalDaemon(
  config: Config,
  parts: Pick<DaemonOptions, "machine" | "isRateLimited" | "hookToken" | "missedReports">,
  secrets: Secrets,
  connection: Connection,
  ownHost: string,
): Daemon {
  const surroundings = { clock: systemClock, log: stderrLog };
  return createDaemon({
    ...surroundings,
    ...secrets,
    connection,
    newId: randomUUID,
    agents: {
      ...createAcpTransport({
        ...surroundings,
        agents: config.agents,
        env: programEnvironment(config),
      }),
      isInstalled: (name) => config.agents[name] !== undefined && isInstalled(config.agents[name]),
    },
    directories: localDirectories,
    ...parts,
    workspaces: config.workspaces,
    excludedRepositories: config.terminals.exclude,
    allowedHosts: [...config.allowedHosts, ownHost],
    defaultAgent: config.defaultAgent,
    maxPendingTurns: config.maxPendingTurns,
    maxLiveSessions: config.maxLiveSessions,
    maxWaitingSessions: config.maxWaitingSessions,
    page: servePage(),
    features: ["channels", ...(allowsShell(config) ? ["shell"] : [])],
  });
}

function allowsShell({ allowShell, channels }: Config): boolean {
  return allowShell || Object.values(channels).some((each) => "shell" in each && each.shell);
}
