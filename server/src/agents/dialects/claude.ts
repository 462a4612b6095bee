import { type Dialect, fieldsOf } from "./dialect.ts";
import { plain } from "./plain.ts";
import { readResetTime } from "./reset-time.ts";

/** Claude Code, through its ACP bridge. */
export const claude: Dialect = {
  ...plain,
  program: /claude/i,
  shellCall(call) {
    const shell = plain.shellCall(call);
    return shell && { ...shell, background: fieldsOf(call.rawInput).run_in_background === true };
  },
  modelFault(error, now) {
    const { errorKind } = fieldsOf(error.data);
    if (errorKind === "rate_limit")
      return { cause: "usage_limit", resetsAt: readResetTime(error.text, now) };
    return errorKind === "server_error" ? { cause: "outage" } : plain.modelFault(error, now);
  },
  loginCommand: "claude auth login",
};
