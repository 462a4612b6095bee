import { type Dialect, fieldsOf, firstText } from "./dialect.ts";
import { plain } from "./plain.ts";
import { readResetTime } from "./reset-time.ts";

const TASKS = "background_tasks_changed";
const STATE = "session_state_changed";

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
  isNotice: (_, { _meta }) => fieldsOf(fieldsOf(_meta).claudeCode).kind === "informational",
  // ACP has no word for work that outlasts a turn, but the bridge passes on Claude Code's own.
  sessionMeta: {
    claudeCode: {
      emitRawSDKMessages: [TASKS, STATE].map((subtype) => ({ type: "system", subtype })),
    },
  },
  backgroundIn(method, params) {
    if (method !== "_claude/sdkMessage") return undefined;
    const { subtype, tasks, state } = fieldsOf(fieldsOf(params).message);
    if (subtype === STATE) return { isAnswering: state !== "idle" };
    if (subtype !== TASKS || !Array.isArray(tasks)) return undefined;
    return { tasks: tasks.map((task) => firstText(fieldsOf(task).description) ?? "a task") };
  },
  loginCommand: "claude auth login",
};
