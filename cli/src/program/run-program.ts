import { Command, CommanderError } from "commander";
import manifest from "../../../package.json" with { type: "json" };
import { printError } from "../terminal/print.ts";
import { printable } from "../terminal/printable.ts";
import { UsageError } from "../usage-error.ts";
import { addConformanceCommands } from "./conformance-commands.ts";
import { addEventCommands } from "./event-commands.ts";
import { addServiceCommands } from "./service-commands.ts";
import { addSessionCommands } from "./session-commands.ts";
import { addTidyCommands } from "./tidy-commands.ts";

const EXIT_FAILED = 1;
const EXIT_CALLED_WRONGLY = 2;

/**
 * The files of this folder only declare commands: each action imports its code
 * when it runs, so that no command pays in start-up time or memory for another.
 */
export function createProgram(): Command {
  const program = new Command("homeward")
    .description(manifest.description)
    .version(manifest.version)
    .configureOutput({ outputError: (text, write) => write(printable(text)) })
    .showHelpAfterError("Add --help to see how it is called.")
    .exitOverride();

  addServiceCommands(program);
  addSessionCommands(program);
  addEventCommands(program);
  addTidyCommands(program);
  addConformanceCommands(program);
  return program;
}

export async function runProgram(argv: string[]): Promise<void> {
  try {
    await createProgram().parseAsync(argv);
  } catch (error) {
    process.exitCode = report(error);
  }
}

function report(error: unknown): number {
  // Commander has printed its own message, or the help that was asked for.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT_CALLED_WRONGLY;
  printError(`error: ${error instanceof Error ? error.message : String(error)}`);
  return error instanceof UsageError || isBadRequest(error) ? EXIT_CALLED_WRONGLY : EXIT_FAILED;
}

/** Some arguments, such as a pull request's spelling, are judged by the daemon. */
function isBadRequest(error: unknown): boolean {
  return error instanceof Error && "status" in error && error.status === 400;
}
