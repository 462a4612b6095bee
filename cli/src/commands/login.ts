import { createInterface } from "node:readline";
import { logInToChatPlatform } from "@homeward/adapter";
import { MINUTE_MS } from "@homeward/base";
import { renderUnicodeCompact } from "uqr";
import { loadConfig } from "../config/load-config.ts";
import { platformTools } from "../config/platform-tools.ts";
import { locateHome } from "../home/home-folder.ts";
import { saveLogin } from "../home/logins.ts";
import { joinNetwork } from "../network.ts";
import type { ConfigOptions } from "../options.ts";
import { print, printError, write } from "../terminal/print.ts";
import { UsageError } from "../usage-error.ts";

const TIME_LIMIT_MS = 10 * MINUTE_MS;

export async function login(name: string, options: ConfigOptions): Promise<void> {
  const config = loadConfig(options);
  const home = locateHome(options.home);
  const channel = Object.hasOwn(config.channels, name) ? config.channels[name] : undefined;
  if (channel === undefined) {
    const known = Object.keys(config.channels).join(", ") || "none";
    const lead = `No channel that is on is named ${name}. ${config.path} has: ${known}.`;
    throw new UsageError([lead, ...config.notices].join("\n"));
  }
  for (const warning of joinNetwork(process.env, config)) printError(warning);

  const signal = AbortSignal.timeout(TIME_LIMIT_MS);
  const input = createInterface({ input: process.stdin, signal });
  const lines = input[Symbol.asyncIterator]();

  async function ask(question: string): Promise<string> {
    write(question);
    const line = await lines.next();
    if (line.done) throw new Error("The login needs an answer. Run it again in a terminal.");
    return line.value.trim();
  }

  const dialog = { showCode, say: (text: string) => print(text), ask, signal };
  const credentials = await logInToChatPlatform(name, channel, platformTools(config, home), dialog)
    .catch((error) => {
      throw signal.aborted ? new Error("The login took over ten minutes. Run it again.") : error;
    })
    .finally(() => input.close());
  if (credentials === undefined) {
    throw new UsageError(`${name} has no login. Its credentials go in ${config.path}.`);
  }
  print(`${name} is logged in. Its token is in ${saveLogin(home, name, credentials)}`);
}

/** A scanner wants dark on light, whatever the terminal's own colours are. */
function showCode(content: string): void {
  for (const row of renderUnicodeCompact(content, { border: 2 }).split("\n")) {
    write(row, ["whiteBright", "bgBlack"]);
    print();
  }
  print(content, "dim");
}
