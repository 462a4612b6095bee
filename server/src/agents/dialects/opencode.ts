import { type Dialect, fieldsOf } from "./dialect.ts";
import { plain } from "./plain.ts";

/** opencode. */
export const opencode: Dialect = {
  ...plain,
  program: /opencode/i,
  shellCall(call) {
    const shell = plain.shellCall(call);
    const { exit = 0 } = fieldsOf(fieldsOf(call.rawOutput).metadata);
    return shell && { ...shell, succeeded: shell.succeeded && exit === 0 };
  },
  listsEverySession: true,
  // It passes on the provider's words, and no status.
  modelFault: (error, now) =>
    plain.modelFault(error, now) ??
    (/overloaded|server error|bad gateway|unable to connect/i.test(error.text)
      ? { cause: "outage" }
      : undefined),
  // No mode of its own asks, and it does not report its settings.
  withoutAsking: () =>
    'opencode runs commands without asking, unless "permission" in opencode.json says "ask".',
  // It gives those of the turn's last call to the model alone.
  tokensInAnswer: () => undefined,
  loginCommand: "opencode auth login",
};
