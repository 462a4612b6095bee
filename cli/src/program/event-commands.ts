import type { Command } from "commander";

export function addEventCommands(program: Command): void {
  program.commandsGroup("See and steer:");
}
