import type { Command } from "commander";
import { configOption, homeOption, portOption } from "./options.ts";

const DEFAULT_PORT = 4180;

export function addServiceCommands(program: Command): void {
  program.commandsGroup("Start:");

  program
    .command("serve")
    .description("run the daemon, the channels and the page")
    .addOption(homeOption())
    .addOption(configOption())
    .option("--host <host>", "the address to listen on", "127.0.0.1")
    .addOption(portOption(DEFAULT_PORT))
    .action(async (options) => (await import("../commands/serve.ts")).serve(options));
}
