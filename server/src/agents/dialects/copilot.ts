import { type Dialect, fieldsOf } from "./dialect.ts";
import { plain } from "./plain.ts";

/** GitHub Copilot CLI. */
export const copilot: Dialect = {
  ...plain,
  program: /copilot/i,
  shellCall(call) {
    const shell = plain.shellCall(call);
    if (shell === undefined) return undefined;
    // A command that still runs when its call returns has no exit code.
    const { exitCode } = fieldsOf(fieldsOf(fieldsOf(call.rawOutput).contents)[0]);
    const succeeded = shell.succeeded && (exitCode ?? 0) === 0;
    return { ...shell, succeeded, reportsFailure: exitCode !== undefined };
  },
  loginCommand: "copilot login",
};
