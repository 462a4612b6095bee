import type { Schemas } from "@homeward/sdk";
import { type Command, InvalidArgumentError, Option } from "commander";
import { homeOption, jsonOption, PR_FORMS, wholeNumber } from "../options.ts";

const MOST_EVENTS = 1_000_000;
const EVENT_STATES: Schemas["EventState"][] = [
  "waiting",
  "delivered",
  "published",
  "ignored",
  "superseded",
  "retired",
  "dead",
];

export function addEventCommands(program: Command): void {
  program.commandsGroup("See and steer:");

  function command(name: string, description: string): Command {
    return program.command(name).description(description).addOption(homeOption());
  }

  command("status", "show what needs you, then sessions, channels and pull requests")
    .option("--all", "show everything, and not only what fits on one screen")
    .addOption(jsonOption())
    .action(async (options) => (await import("../commands/status.ts")).status(options));

  command("dismiss", "take items off the list of what needs you")
    .argument("[ids...]", "ids from homeward status")
    .option("--all", "every item that can be dismissed")
    .action(async (ids, options) => (await import("../commands/dismiss.ts")).dismiss(ids, options));

  command("events", "list events, and what became of each")
    .option("--pr <pr>", `only this pull request: ${PR_FORMS}`)
    .addOption(new Option("--state <state>", "only this state").choices(EVENT_STATES))
    .option("--limit <n>", "how many of the latest to list", wholeNumber(1, MOST_EVENTS), 100)
    .option(
      "--before <id>",
      "only events older than this one",
      wholeNumber(1, Number.MAX_SAFE_INTEGER),
    )
    .addOption(jsonOption())
    .action(async (options) => (await import("../commands/events.ts")).events(options));

  command("replay", "try dead events again, and those that wait for their agent")
    .argument("[ids...]", "ids from homeward events (default: every dead event)", addEventId)
    .option("--pr <pr>", `only this pull request: ${PR_FORMS}`)
    .action(async (ids, options) => (await import("../commands/replay.ts")).replay(ids, options));

  command("allow", "let a sender be heard, or list who is")
    .argument("[sender]", "a login, or a chat user's id")
    .option("--channel <name>", "the channel (default: the one where the sender waits)")
    .action(async (who, options) => (await import("../commands/allow.ts")).allow(who, options));

  command("deny", "stop hearing a sender, or refuse one who waits")
    .argument("<sender>", "a login, or a chat user's id")
    .option("--channel <name>", "the channel (default: the one that knows the sender)")
    .action(async (who, options) => (await import("../commands/allow.ts")).deny(who, options));

  command("pause", "hold a pull request's CI, conflict and bot events")
    .argument("<pr>", PR_FORMS)
    .action(async (pr, options) => (await import("../commands/pause.ts")).pause(pr, options));

  command("resume", "let a paused pull request's events through again")
    .argument("<pr>", PR_FORMS)
    .action(async (pr, options) => (await import("../commands/pause.ts")).resume(pr, options));
}

function addEventId(text: string, earlier: number[] = []): number[] {
  if (!/^[1-9]\d{0,14}$/.test(text)) throw new InvalidArgumentError("It must be an event's id.");
  return [...earlier, Number(text)];
}
