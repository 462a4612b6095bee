import { type Command, Option } from "commander";
import { jsonOption, wholeNumber } from "../options.ts";

const PROFILES = ["core", "sessions", "durable"];
const LARGEST_SEED = 2 ** 31 - 1;
const MOST_RUNS = 10_000_000;
const MOST_KILLS = 10_000;
const MOST_HISTORIES = 100_000;

export function addConformanceCommands(program: Command): void {
  // `conformance` and its subcommands share option names, and each must read its own.
  program.enablePositionalOptions().commandsGroup("Judge a daemon:");

  const conformance = program
    .command("conformance")
    .description("run the contract's cases against a daemon; with no URL or driver, against ours")
    .addOption(new Option("--url <url>", "a daemon that is already running").conflicts("driver"))
    .option("--token <token>", "its bearer token (or set HOMEWARD_CONFORMANCE_TOKEN)")
    .option("--allow-prompts", "let the cases prompt its agent, which may cost money")
    .addOption(driverOption())
    .addOption(profileOption())
    .addOption(
      new Option("--require <profile>", "fail unless this profile is shown in full").choices(
        PROFILES,
      ),
    )
    .option("--case <id...>", "only these cases, or groups of them such as `key`")
    .option("--baseline <file>", "a YAML list of the cases that are known to fail")
    .option("--junit <file>", "write a JUnit report too")
    .addOption(seedOption())
    .option(
      "--kills <n>",
      "how often crash.under-load kills the daemon",
      wholeNumber(1, MOST_KILLS),
    )
    .option(
      "--histories <n>",
      "how many generated histories each model case plays",
      wholeNumber(1, MOST_HISTORIES),
    )
    .addOption(jsonOption())
    .action(async (options, command: Command) => {
      const isProfileGiven = command.getOptionValueSource("profile") !== "default";
      const profile = isProfileGiven ? options.profile : (options.require ?? options.profile);
      await (await import("../commands/conformance.ts")).conformance({ ...options, profile });
    });

  conformance
    .command("list")
    .description("list the cases, each with its profile and rule")
    .addOption(profileOption())
    .addOption(jsonOption())
    .action(async (options) => (await import("../commands/conformance.ts")).listCases(options));

  addSimulationCommands(conformance);
}

function addSimulationCommands(conformance: Command): void {
  conformance
    .command("simulate")
    .description("play seeded crash scenarios, and check the invariants")
    .option("--runs <n>", "how many scenarios", wholeNumber(1, MOST_RUNS))
    .addOption(seedOption())
    .addOption(driverOption())
    .option("--junit <file>", "write a JUnit report too")
    .addOption(jsonOption())
    .action(async (options) =>
      (await import("../commands/conformance-simulate.ts")).conformanceSimulate(options),
    );

  conformance
    .command("mutants")
    .description("plant defects, and check that the simulation catches each (needs a checkout)")
    .argument("[name...]", "only these mutants, or those of these invariants")
    .option("--list", "only list them, each with its invariant and its mistake")
    .option("--timeline", "shrink each catch and print its story")
    .option("--save-seeds", "store the scenarios that caught them, for a quick next run")
    .addOption(jsonOption())
    .action(async (names, options) =>
      (await import("../commands/conformance-mutants.ts")).conformanceMutants(names, options),
    );
}

function driverOption(): Option {
  return new Option("--driver <file>", "a YAML file that says how to start a daemon");
}

function profileOption(): Option {
  return new Option("--profile <name>", "this profile and those before it")
    .choices(PROFILES)
    .default("durable");
}

function seedOption(): Option {
  return new Option("--seed <s>", "the seed of all that is generated").argParser(
    wholeNumber(0, LARGEST_SEED),
  );
}
