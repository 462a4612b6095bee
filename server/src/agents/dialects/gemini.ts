import { type Dialect, fieldsOf, textOfContent } from "./dialect.ts";
import { plain } from "./plain.ts";

/** How it describes a command that it is about to run. */
const PLACE = /^\[(?:in|current working directory) (.*?)\](?: \(.*\))?( \[background\])?$/s;
/** It runs commands in a terminal of 80 columns, and reports the screen. */
const WRAPPED_LINE = /^(.{79}\S)\n/gm;

/** Gemini CLI. */
export const gemini: Dialect = {
  ...plain,
  program: /gemini/i,
  // It sends no input: the command is the title, and its directory is in the first content.
  mergeToolCall(known, update) {
    const call = plain.mergeToolCall(known, update);
    if (call.kind !== "execute" || call.rawInput !== undefined) return call;
    const [, cwd, background] = PLACE.exec(textOfContent(call)) ?? [];
    const rawInput = { command: call.title, cwd, background: background !== undefined };
    return { ...call, rawInput };
  },
  shellCall(call) {
    const shell = plain.shellCall(call);
    if (shell === undefined) return undefined;
    const output = shell.output.replace(WRAPPED_LINE, "$1");
    const background = fieldsOf(call.rawInput).background === true;
    return { ...shell, output, background, reportsFailure: false };
  },
  isUnknownSession: (error) =>
    /Invalid session identifier|No previous sessions found/.test(error.text) ||
    plain.isUnknownSession(error),
  modeInText: (chunk) => /^\[MODE_UPDATE\] (\w+)$/.exec(chunk)?.[1],
  loginCommand: "gemini",
};
