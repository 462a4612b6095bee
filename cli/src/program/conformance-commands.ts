import type { Command } from "commander";

export function addConformanceCommands(program: Command): void {
  program.commandsGroup("Judge a daemon:");
}
