import { type Command, InvalidArgumentError, Option } from "commander";
import { configOption, homeOption, jsonOption, PR_FORMS, SESSION_FORMS } from "../options.ts";

function modelOption(): Option {
  return new Option("--model <name>", "the agent's model, kept across sleeps").argParser(notBlank);
}

function modeOption(): Option {
  const description = "the agent's permission mode, kept across sleeps";
  return new Option("--mode <name>", description).argParser(notBlank);
}

function notBlank(name: string): string {
  if (name.trim() === "") throw new InvalidArgumentError("Give the agent's own name for it.");
  return name.trim();
}

export function addSessionCommands(program: Command): void {
  program.commandsGroup("Work in a session:");

  program
    .command("run")
    .description("start a session here, in a git worktree of its own")
    .argument("<prompt>", "what the agent should do")
    .option("--agent <name>", "the agent (default: defaultAgent in the config)")
    .addOption(modelOption())
    .addOption(modeOption())
    .option("--worktree <name>", "the worktree's name; pr-N checks out pull request N")
    .option("--base <branch>", "what the worktree starts from (default: your last commit)")
    .option("--no-worktree", "work in this directory itself")
    .addOption(homeOption())
    .addOption(configOption())
    .action(async (prompt, options) => (await import("../commands/run.ts")).run(prompt, options));

  program
    .command("attach")
    .description("watch a session, answer its questions and prompt it")
    .argument("[session-or-pr]", `${SESSION_FORMS} (default: the latest here)`)
    .option("--full", "show each relayed prompt whole, and not as one line")
    .addOption(homeOption())
    .action(async (name, options) => (await import("../commands/attach.ts")).attach(name, options));

  program
    .command("open")
    .description("reopen a session in the agent's own program, in its directory")
    .argument("<session-or-pr>", SESSION_FORMS)
    .addOption(homeOption())
    .addOption(configOption())
    .action(async (name, options) => (await import("../commands/open.ts")).open(name, options));

  program
    .command("follow")
    .description("hand over a session begun in the agent's own program, and bind its pull request")
    .argument("[pr]", `${PR_FORMS} (default: this branch's)`)
    .option("--session <id>", "the agent's id for the session (default: from this directory's)")
    .option("--agent <name>", "the agent (default: every one that is installed)")
    .addOption(modelOption())
    .addOption(modeOption())
    .addOption(homeOption())
    .addOption(configOption())
    .action(async (pr, options) => (await import("../commands/follow.ts")).follow(pr, options));

  program
    .command("unfollow")
    .description("unbind a pull request, so that its events wake no session")
    .argument("<pr>", PR_FORMS)
    .option("--session <id>", "unbind it from this session only")
    .addOption(homeOption())
    .action(async (pr, options) => (await import("../commands/unfollow.ts")).unfollow(pr, options));

  program
    .command("fresh")
    .description("give a session whose history is gone a new conversation, on the same branch")
    .argument("<session-or-pr>", SESSION_FORMS)
    .addOption(homeOption())
    .action(async (name, options) => (await import("../commands/fresh.ts")).fresh(name, options));

  program
    .command("release")
    .description("let a session have its events, though its checkout is on another branch")
    .argument("<session-or-pr>", SESSION_FORMS)
    .addOption(homeOption())
    .action(async (name, options) =>
      (await import("../commands/release.ts")).release(name, options),
    );

  program
    .command("backfill")
    .description("bind the pull requests that earlier sessions reviewed or were made for")
    .addOption(homeOption())
    .addOption(jsonOption())
    .action(async (options) => (await import("../commands/backfill.ts")).backfill(options));
}
