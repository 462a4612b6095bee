import type { Assignment, Command, CommandArgument, Word, WordPart } from "unbash";
import type { Environment } from "../../machine/run-program.ts";

/**
 * The variables that choose gh's or glab's account and repository. No other is carried over from a command,
 * since some, such as `GH_PAGER`, name a program to run.
 */
const GH_VARIABLES = [
  "GH_TOKEN",
  "GITHUB_TOKEN",
  "GH_ENTERPRISE_TOKEN",
  "GITHUB_ENTERPRISE_TOKEN",
  "GH_HOST",
  "GH_REPO",
  "GH_CONFIG_DIR",
  "GITLAB_TOKEN",
  "GITLAB_HOST",
  "GLAB_CONFIG_DIR",
];

/** Follows what a script does to its variables, so that we can ask gh as the script's user did. */
export interface ShellVariables {
  /** Applies an `export`, an `unset` or a bare assignment. Any other command changes nothing. */
  follow(command: Command): void;
  /** Sets a variable for the command that is about to run. */
  export(assignment: CommandArgument): void;
  unset(name: string): void;
  clear(): void;
  expand(word: Word): string;
  /** The changes to the variables that gh reads. */
  ghOverlay(): Environment;
}

export function shellVariables(inherited: Environment): ShellVariables {
  const values = new Map(Object.entries(inherited));
  const exported = new Set(values.keys());
  const changed = new Set<string>();

  function expandPart(part: WordPart): string {
    switch (part.type) {
      case "Literal":
      case "SingleQuoted":
      case "AnsiCQuoted":
        return part.value;
      case "DoubleQuoted":
        return part.parts.map(expandPart).join("");
      default: {
        // `$(…)` and `${NAME:-other}` stay as written: a guess must not sign gh in as someone else.
        const name = /^\$(?:(\w+)|\{(\w+)\})$/.exec(part.text)?.slice(1).find(Boolean);
        return name === undefined ? part.text : (values.get(name) ?? "");
      }
    }
  }

  function expand(word: Word): string {
    const text = word.parts?.map(expandPart).join("") ?? word.value;
    return /^~(?:\/|$)/.test(word.text) ? (values.get("HOME") ?? "~") + text.slice(1) : text;
  }

  function assign(name: string, value: string | undefined): void {
    values.set(name, value);
    changed.add(name);
  }

  function assignedValue({ value, text }: Assignment): string {
    return value.type === "Word" ? expand(value) : text;
  }

  function exportVariable(argument: CommandArgument): void {
    const text =
      argument.type === "Word" ? expand(argument) : `${argument.name}=${assignedValue(argument)}`;
    const [name = "", ...value] = text.split("=");
    assign(name, value.length > 0 ? value.join("=") : values.get(name));
    exported.add(name);
  }

  function unset(name: string): void {
    assign(name, undefined);
    exported.delete(name);
  }

  function follow({ name, prefix, args }: Command): void {
    if (name === undefined) {
      for (const item of prefix)
        if (item.type === "Assignment") assign(item.name, assignedValue(item));
    }
    if (name?.value === "export") args.forEach(exportVariable);
    if (name?.value === "unset") for (const { text } of args) unset(text);
  }

  function ghOverlay(): Environment {
    const names = GH_VARIABLES.filter((name) => changed.has(name));
    return Object.fromEntries(
      names.map((name) => [name, exported.has(name) ? values.get(name) : undefined]),
    );
  }

  return {
    follow,
    export: exportVariable,
    unset,
    clear: () => GH_VARIABLES.forEach(unset),
    expand,
    ghOverlay,
  };
}
