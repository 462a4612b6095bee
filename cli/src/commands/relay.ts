import { explainingFaults, openDatabase } from "@homeward/base";
import { createGuardedApp } from "@homeward/server";
import { loadConfig } from "../config/load-config.ts";
import { writeStarter } from "../config/write-starter.ts";
import { createHome, locateHome } from "../home/home-folder.ts";
import { announceOwner } from "../home/owner.ts";
import { loadToken } from "../home/secrets.ts";
import { joinNetwork } from "../network.ts";
import type { ConfigOptions } from "../options.ts";
import { backupRoute } from "../serve/backup-route.ts";
import { createChannels } from "../serve/channels.ts";
import { listen } from "../serve/listener.ts";
import { stderrLog } from "../serve/log.ts";
import { relayTargets } from "../serve/relay-targets.ts";
import { stopRequested } from "../serve/stop-signal.ts";
import { print, printError } from "../terminal/print.ts";

interface RelayOptions extends ConfigOptions {
  daemon: string[];
  port: number;
}

/** A relay listens too, on loopback, so that `status`, `events` and the rest can reach it. */
export async function relay(options: RelayOptions): Promise<void> {
  const stopped = stopRequested();
  const home = locateHome(options.home);
  const config = loadConfig(options);
  const daemons = relayTargets(options.daemon, config);

  await using opened = new AsyncDisposableStack();
  const listener = opened.use(await listen({ host: "127.0.0.1", port: options.port }, home));
  createHome(home);
  const database = opened.use(openDatabase(home.adapterDatabase));
  const token = loadToken(home);
  writeStarter(home, config);

  const notices = [...config.notices, ...joinNetwork(process.env, { ...config, daemons })];
  if (Object.keys(config.channels).length === 0) {
    notices.push(`No channel is on, so there is nothing to relay. See ${config.path}.`);
  }
  const channels = await explainingFaults(home.adapterDatabase, () =>
    createChannels(config, home, daemons, database, notices),
  );
  const app = createGuardedApp({ token, log: stderrLog });
  app.route("/", backupRoute(home, { [home.adapterDatabase]: database }));
  listener.answerWith(app.route("/", channels.routes).fetch);
  opened.defer(() => channels.stop());
  await explainingFaults(home.adapterDatabase, () => channels.start());

  const { url } = listener;
  opened.defer(announceOwner(home, { command: "relay", pid: process.pid, url, token, notices }));
  for (const notice of notices) printError(`note: ${notice}`);
  print(`relaying to ${daemons.map(({ baseUrl }) => baseUrl).join(", ")}\nlistening on ${url}`);
  await stopped;
}
