import type { Command } from "commander";

export function addSessionCommands(program: Command): void {
  program.commandsGroup("Sessions:");
}
