import { InvalidArgumentError, Option } from "commander";

const HIGHEST_PORT = 65_535;

export const PR_FORMS = "a number, owner/name#number or a URL";
export const SESSION_FORMS = `a session's id or its start, or its pull request: ${PR_FORMS}`;

export interface HomeOptions {
  home?: string;
}

export interface ConfigOptions extends HomeOptions {
  config?: string;
}

export interface JsonOptions {
  json?: boolean;
}

export function homeOption(): Option {
  return new Option("--home <dir>", "the folder that holds Homeward's state").env("HOMEWARD_HOME");
}

export function configOption(): Option {
  return new Option("--config <file>", "the config file (default: config.yaml in the home folder)");
}

export function jsonOption(): Option {
  return new Option("--json", "print JSON");
}

export function portOption(defaultPort: number): Option {
  return new Option("--port <n>", "the port to listen on; 0 picks a free one")
    .argParser(wholeNumber(0, HIGHEST_PORT))
    .default(defaultPort);
}

/** A parser for an option's value. */
export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text.trim()) ? Number(text) : Number.NaN;
    if (value >= least && value <= most) return value;
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };
}
