import { resolve } from "node:path";
import type { Command, CommandArgument } from "unbash";
import type { Environment } from "../../machine/run-program.ts";
import { shellSegments } from "./segments.ts";
import { type ShellVariables, shellVariables } from "./variables.ts";

/** How each forge's own program opens a pull request: `PROGRAM NOUN VERB`. */
const CREATE_COMMANDS = [
  { program: "gh", nouns: ["pr"], verbs: ["create", "new"] },
  { program: "glab", nouns: ["mr"], verbs: ["create", "new"] },
  { program: "tea", nouns: ["pr", "pull", "pulls"], verbs: ["create", "c"] },
];

/** How a script ran one of those, or else `git push`, to which GitLab answers with the link. */
interface CreateCommand {
  program: string;
  cwd: string;
  /** What the script changed in gh's environment. */
  env: Environment;
  /** The script cannot have exited with 0 unless the create succeeded. */
  decidesExit: boolean;
}

const WRAPPERS = new Set(["sudo", "env", "nohup", "command"]);
const MAX_WRAPPER_OPTIONS = 3;
const FLAGS_WITH_VALUE = new Set(["-u", "--unset", "--user", "-g", "--group"]);
const PROGRAM_NAME = /(?:^|[/\\])(\w+)(?:\.exe|\.cmd|\.bat)?$/;
const ASSIGNMENT = /^[A-Za-z_]\w*=/;
const CREATES_NOTHING = new Set(["--help", "-h", "--dry-run", "--web", "-w"]);

/**
 * Finds the last segment of the form `ASSIGNMENT… WRAPPER… gh pr create`. The grammar is closed:
 * `bash -c`, `timeout`, a subshell and the like still make their PR, which is then not bound here.
 */
export function findCreateCommand(
  script: string,
  start: { cwd: string; env: Environment },
): CreateCommand | undefined {
  const segments = shellSegments(script);
  const programs = segments.map(({ command }) => creatorIn(script, command));
  const opener = programs.findLastIndex((name) => name !== undefined && name !== "git");
  const index = opener === -1 ? programs.lastIndexOf("git") : opener;
  const create = segments[index];
  const program = programs[index];
  if (create === undefined || program === undefined) return undefined;

  const variables = shellVariables(start.env);
  let { cwd } = start;
  for (const { command, changesShell } of segments.slice(0, index)) {
    if (!changesShell) continue;
    variables.follow(command);
    const target = command.name?.value === "cd" ? command.args.at(-1) : undefined;
    if (target?.type === "Word") cwd = resolve(cwd, variables.expand(target));
  }
  applyOwnVariables(create.command, variables);
  return { program, cwd, env: variables.ghOverlay(), decidesExit: create.decidesExit };
}

/** The program, if the command may open a pull request. */
function creatorIn(script: string, command: Command): string | undefined {
  const { options, rest } = unwrap(command);
  const [program, ...words] = rest;
  const [, name] = PROGRAM_NAME.exec(program?.text ?? "") ?? [];
  const verb = verbOf(name, words);
  if (verb === undefined) return undefined;
  const leading = [...assignmentsOf(command), ...options.map(({ word }) => word)];
  const creates =
    leading.every(({ text }) => !/\s/.test(text)) &&
    !script.slice(command.pos, verb.end).includes("\n") &&
    !words.some(({ text }) => CREATES_NOTHING.has(text));
  return creates ? name : undefined;
}

function verbOf(
  program: string | undefined,
  [noun, verb]: CommandArgument[],
): CommandArgument | undefined {
  if (program === "git") return noun?.text === "push" ? noun : undefined;
  const form = CREATE_COMMANDS.find((one) => one.program === program);
  return form?.nouns.includes(noun?.text ?? "") && form.verbs.includes(verb?.text ?? "")
    ? verb
    : undefined;
}

interface WrapperOption {
  wrapper: string;
  word: CommandArgument;
  value: string | undefined;
}

/** Splits a command into its wrappers' options and the words that the last wrapper runs. */
function unwrap({ name, args }: Command): { options: WrapperOption[]; rest: CommandArgument[] } {
  const rest = name === undefined ? [] : [name, ...args];
  const options: WrapperOption[] = [];
  while (WRAPPERS.has(rest[0]?.text ?? "")) {
    const wrapper = rest.shift()?.text ?? "";
    for (let count = 0; count < MAX_WRAPPER_OPTIONS; count++) {
      const [word] = rest;
      if (word === undefined || !(word.text.startsWith("-") || ASSIGNMENT.test(word.text))) break;
      rest.shift();
      const value = FLAGS_WITH_VALUE.has(word.text) ? rest.shift()?.text : undefined;
      options.push({ wrapper, word, value });
    }
  }
  return { options, rest };
}

function assignmentsOf(command: Command): CommandArgument[] {
  return command.prefix.filter((item) => item.type === "Assignment");
}

function applyOwnVariables(command: Command, variables: ShellVariables): void {
  assignmentsOf(command).forEach(variables.export);
  for (const { wrapper, word, value } of unwrap(command).options) {
    if (ASSIGNMENT.test(word.text)) variables.export(word);
    if (wrapper !== "env") continue;
    if (/^(?:-|-i|--ignore-environment)$/.test(word.text)) variables.clear();
    const [, attachedName] = /^(?:-u|--unset=?)(.*)$/.exec(word.text) ?? [];
    if (attachedName !== undefined) variables.unset(value ?? attachedName);
  }
}
