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
  loginCommand: "opencode auth login",
};
