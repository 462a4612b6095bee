import { type Command, type PipelineNode, parse, type Statement } from "unbash";

/** A simple command at the top level of a script: not in a subshell, a substitution or a loop. */
export interface Segment {
  command: Command;
  /** What it does to variables or to the directory lasts, which is not so in a pipeline. */
  changesShell: boolean;
  /** The script cannot exit with 0 unless this command ran and succeeded. */
  decidesExit: boolean;
}

/** The foreground segments in order. A script that the shell would refuse has none. */
export function shellSegments(script: string): Segment[] {
  const { commands, errors } = parse(script);
  if (errors?.length) return [];
  return commands.flatMap((statement) =>
    statement.background ? [] : statementSegments(statement, statement === commands.at(-1)),
  );
}

function statementSegments({ command }: Statement, isLast: boolean): Segment[] {
  if (command.type !== "AndOr") return pipelineSegments(command, isLast);
  const needsAll = command.operators.every((operator) => operator === "&&");
  return command.commands.flatMap((node) => pipelineSegments(node, isLast && needsAll));
}

function pipelineSegments(node: PipelineNode, decidesExit: boolean): Segment[] {
  if (node.type === "Command") return [{ command: node, changesShell: true, decidesExit }];
  if (node.type !== "Pipeline" || node.prefixes.length > 0) return [];
  return node.commands
    .filter((command) => command.type === "Command")
    .map((command) => ({
      command,
      changesShell: false,
      decidesExit: decidesExit && command === node.commands.at(-1),
    }));
}
