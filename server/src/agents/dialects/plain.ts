import { type Dialect, fieldsOf, firstText, type ToolCall } from "./dialect.ts";

const RESOURCE_NOT_FOUND = -32002;

/** What ACP itself says, and the names that most agents give to a shell tool's fields. */
export const plain: Dialect = {
  program: /./,
  shellCall(call) {
    const { command, cwd, workdir } = fieldsOf(call.rawInput);
    const script = Array.isArray(command) ? scriptOf(command.map(String)) : firstText(command);
    if (script === undefined) return undefined;
    const { exitCode = 0, exit_code = 0 } = fieldsOf(call.rawOutput);
    return {
      script,
      directory: firstText(cwd, workdir),
      output: outputOf(call),
      succeeded: call.status === "completed" && exitCode === 0 && exit_code === 0,
      background: false,
    };
  },
  // Anything less plain, such as a lock that a terminal holds, may pass.
  isUnknownSession: ({ code, text }) =>
    code === RESOURCE_NOT_FOUND || /session not found/i.test(text),
  loginCommand: undefined,
};

/** For an agent that reports the argument list with which it started the shell. */
function scriptOf(words: string[]): string {
  const [, flag = "", script] = words;
  if (/^-l?c$/.test(flag) && script !== undefined) return script;
  return words.map((word) => (/^[\w./=-]+$/.test(word) ? word : "''")).join(" ");
}

/** The content is for display and can repeat the command, so it is the last resort. */
function outputOf({ rawOutput, content }: ToolCall): string {
  const { output, stdout, aggregated_output } = fieldsOf(rawOutput);
  const texts = [rawOutput, output, stdout, aggregated_output].filter(
    (value) => typeof value === "string",
  );
  if (texts.length > 0) return texts.join("\n");
  return (content ?? [])
    .map((block) => firstText(fieldsOf(fieldsOf(block).content).text) ?? "")
    .join("\n");
}
