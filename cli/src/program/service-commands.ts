import { type Command, InvalidArgumentError } from "commander";
import { configOption, homeOption, jsonOption, portOption } from "../options.ts";

const DEFAULT_PORT = 4180;

export function addServiceCommands(program: Command): void {
  program.commandsGroup("Start:");

  program
    .command("demo")
    .description("play the whole story offline, against a stand-in for GitHub")
    .option("--agent <command>", "a real ACP agent to use in place of the scripted one")
    .option("--once", "exit at the end of the story, rather than keep its page up")
    .addOption(jsonOption())
    .action(async (options) => (await import("../commands/demo.ts")).demo(options));

  program
    .command("serve")
    .description("run the daemon, the channels and the page")
    .addOption(homeOption())
    .addOption(configOption())
    .option("--host <host>", "the address to listen on", readHost, "127.0.0.1")
    .addOption(portOption(DEFAULT_PORT))
    .action(async (options) => (await import("../commands/serve.ts")).serve(options));

  program
    .command("relay")
    .description("run the channels alone, against other daemons")
    .requiredOption("--daemon <url...>", "the daemons; the first hosts the channels' own sessions")
    .addOption(homeOption())
    .addOption(configOption())
    .addOption(portOption(0))
    .action(async (options) => (await import("../commands/relay.ts")).relay(options));
}

/** Node takes an empty host, as from an unset variable, for every address of the machine. */
function readHost(text: string): string {
  const host = text.trim().replace(/^\[(.*)\]$/, "$1");
  if (host === "") throw new InvalidArgumentError("It must be an address, such as 127.0.0.1.");
  return host;
}
