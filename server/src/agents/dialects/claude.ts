import { type Dialect, fieldsOf } from "./dialect.ts";
import { plain } from "./plain.ts";

/** Claude Code, through its ACP bridge. */
export const claude: Dialect = {
  ...plain,
  program: /claude/i,
  shellCall(call) {
    const shell = plain.shellCall(call);
    return shell && { ...shell, background: fieldsOf(call.rawInput).run_in_background === true };
  },
  loginCommand: "claude auth login",
};
