import { type Command, InvalidArgumentError } from "commander";
import { configOption, homeOption, jsonOption, portOption } from "../options.ts";

const DEFAULT_PORT = 4180;

export function addServiceCommands(program: Command): void {
  program.commandsGroup("Start:");

  program
    .command("setup")
    .description("hook your agents, so that the sessions in your terminals are woken")
    .option("--agent <name...>", "these agents only (default: all that are installed)")
    .option("--yes", "say yes to every question")
    .option("--no-service", "leave the user service out of it")
    .option("--remove", "take the hooks and the service out again")
    .addOption(homeOption())
    .addOption(configOption())
    .action(async (options) => (await import("../commands/setup.ts")).setup(options));

  program
    .command("doctor")
    .description("check the config, the token, gh and each agent, and say how to mend each fault")
    .addOption(homeOption())
    .addOption(configOption())
    .addOption(jsonOption())
    .action(async (options) => (await import("../commands/doctor.ts")).doctor(options));

  program
    .command("login")
    .description("log a chat channel in, by a QR code")
    .argument("<channel>", "its name in the config file")
    .addOption(homeOption())
    .addOption(configOption())
    .action(async (name, options) => (await import("../commands/login.ts")).login(name, options));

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

  // It accepts anything, since an agent would read exit code 2 as an order to stop.
  program
    .command("hook")
    .description("what the agents' hooks run; it reads their event on its input")
    .argument("[agent]", "the agent's name", "")
    .argument("[mode]", "report, call or wait", "report")
    .option("--agent-pid <pid>", "the agent's process (default: the parent)")
    .option("--launcher-pid <pid>", "another process that a wait ends with")
    .addOption(homeOption())
    .allowUnknownOption()
    .allowExcessArguments()
    .action(async (agent, mode, options) =>
      (await import("../commands/hook.ts")).hook(agent, mode, options),
    );
}

/** Node takes an empty host, as from an unset variable, for every address of the machine. */
function readHost(text: string): string {
  const host = text.trim().replace(/^\[(.*)\]$/, "$1");
  if (host === "") throw new InvalidArgumentError("It must be an address, such as 127.0.0.1.");
  return host;
}
