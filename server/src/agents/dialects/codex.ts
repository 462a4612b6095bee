import { parse } from "unbash";
import { MAX_TOOL_CALL_CHARACTERS } from "../../limits.ts";
import { type Dialect, fieldsOf, firstText } from "./dialect.ts";
import { plain } from "./plain.ts";

/** Codex, through its ACP bridge. */
export const codex: Dialect = {
  ...plain,
  program: /codex/i,
  // A command's output comes in pieces and beside the call, as does its exit code.
  mergeToolCall(known, update) {
    const call = plain.mergeToolCall(known, update);
    const { terminal_output_delta: piece, terminal_exit: exit } = fieldsOf(update._meta);
    if (piece === undefined && exit === undefined) return call;
    const earlier = firstText(fieldsOf(known?.rawOutput).output) ?? "";
    const output = (earlier + (firstText(fieldsOf(piece).data) ?? "")).slice(
      -MAX_TOOL_CALL_CHARACTERS,
    );
    return { ...call, rawOutput: { output, exitCode: fieldsOf(exit).exit_code } };
  },
  shellCall(call) {
    const shell = plain.shellCall(call);
    return shell && { ...shell, script: unwrap(shell.script) };
  },
  isUnknownSession: (error) => /no rollout found/.test(error.text) || plain.isUnknownSession(error),
  modelFault: (error, now) =>
    /stream disconnected|error sending request|high demand|at capacity/i.test(error.text)
      ? { cause: "outage" }
      : plain.modelFault(error, now),
  errorInText({ chunk = "it gave no cause", info }) {
    const { type } = fieldsOf(fieldsOf(fieldsOf(info).codex).threadStatus);
    return type === "systemError" ? chunk : undefined;
  },
  // An older bridge gives the model's pieces no id either, but only a notice is a whole paragraph.
  isNotice: (text, { messageId }, answer) =>
    !messageId && text.endsWith("\n\n") && (!answer || Boolean(answer.messageId)),
  // Its mode `agent` is what others call `auto`.
  withoutAsking: (mode, options) => plain.withoutAsking(mode === "agent" ? "auto" : mode, options),
  loginCommand: "codex login",
};

/** Unless it asked for permission, it reports the line that started the shell: `bash -lc '…'`. */
function unwrap(line: string): string {
  if (!/^\S*sh -l?c /.test(line)) return line;
  const [first, ...more] = parse(line).commands;
  const command = first?.command;
  if (command?.type !== "Command" || command.args.length !== 2 || more.length > 0) return line;
  const [, script] = command.args;
  return script?.type === "Word" && script.end === line.length ? script.value : line;
}
