import type { Command } from "commander";
import { homeOption, jsonOption, SESSION_FORMS, wholeNumber } from "../options.ts";

const IDLE_DAYS = 7;
const MOST_DAYS = 36_500;

export function addTidyCommands(program: Command): void {
  program.commandsGroup("Tidy up:");
  addSessionsCommand(program);

  program
    .command("queue")
    .description("list a session's queued turns, or withdraw them")
    .argument("<session-or-pr>", SESSION_FORMS)
    .option("--withdraw [ids...]", "withdraw these turns, or with no id all of them")
    .addOption(homeOption())
    .action(async (name, options) => (await import("../commands/queue.ts")).queue(name, options));

  program
    .command("workspaces")
    .description("list the directories in which sessions may run")
    .option("--remove <dir>", "forget one that run or follow registered")
    .addOption(homeOption())
    .action(async (options) => (await import("../commands/workspaces.ts")).workspaces(options));

  program
    .command("backup")
    .description("save the databases and the config file, even while the daemon runs")
    .argument("<file>", "a new file, which will be a .tar.gz")
    .addOption(homeOption())
    .action(async (file, options) => (await import("../commands/backup.ts")).backup(file, options));

  program
    .command("stop")
    .description("stop the daemon; pending turns run after its next start")
    .addOption(homeOption())
    .action(async (options) => (await import("../commands/stop.ts")).stop(options));
}

function addSessionsCommand(program: Command): void {
  const load = (): Promise<typeof import("../commands/sessions.ts")> =>
    import("../commands/sessions.ts");

  const sessions = program
    .command("sessions")
    .description("list the sessions, or delete some")
    .addOption(homeOption())
    .addOption(jsonOption())
    .allowExcessArguments(false)
    .action(async (options) => (await load()).listSessions(options));

  sessions
    .command("rm")
    .description("delete sessions, and their worktrees unless those hold unsaved work")
    .argument("<session-or-pr...>", SESSION_FORMS)
    .option(
      "--force",
      "even if it is open in a terminal, or a turn is pending, which is then cancelled",
    )
    .action(async (names, _, command) =>
      (await load()).removeSessions(names, command.optsWithGlobals()),
    );

  sessions
    .command("prune")
    .description("delete the idle sessions that follow no open pull request")
    .option("--days <n>", "idle for at least this long", wholeNumber(0, MOST_DAYS), IDLE_DAYS)
    .option("--dry-run", "only list them")
    .action(async (_, command) => (await load()).pruneSessions(command.optsWithGlobals()));
}
