import { type Dialect, fieldsOf } from "./dialect.ts";
import { plain } from "./plain.ts";

const KNOWN_FAULT =
  /^Error: (?:Failed to get response from the AI model|Authentication failed with provider|No response was returned\. Send)/;
const NOTICE = /^(?:Info|Warning): ./;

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
  // Each of its own notices is one piece, whereas the model's text comes in many.
  errorInText({ chunk = "", before }) {
    const isAlone = before === undefined || NOTICE.test(before);
    return isAlone || KNOWN_FAULT.test(chunk) ? /^Error: (.+)/s.exec(chunk)?.[1] : undefined;
  },
  isNotice: (text, _, answer) =>
    KNOWN_FAULT.test(text) || (NOTICE.test(text) && (!answer || text.endsWith("Retrying..."))),
  modelFault: (error, now) =>
    error.text.startsWith("No response was returned")
      ? { cause: "no_output" }
      : plain.modelFault(error, now),
  withoutAsking: (mode, options) =>
    plain.withoutAsking(mode, options) ??
    (options.get("allow_all") === "on"
      ? 'With "allow all" on, the agent runs commands without asking.'
      : undefined),
  loginCommand: "copilot login",
};
