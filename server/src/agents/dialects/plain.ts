import { type Dialect, fieldsOf, firstText, type ToolCall, textOfContent } from "./dialect.ts";
import { readResetTime } from "./reset-time.ts";

const AUTH_REQUIRED = -32000;
const RESOURCE_NOT_FOUND = -32002;

/** Agents pass on a provider's HTTP status, its words, or both. The first that fits counts. */
const MODEL_FAULTS = [
  {
    cause: "login",
    codes: [AUTH_REQUIRED, 401],
    words:
      /authentication (?:required|failed)|unauthorized|(?:invalid|incorrect) (?:x-)?api.key|api.key is (?:not valid|invalid|missing)/i,
  },
  {
    cause: "usage_limit",
    codes: [429],
    words:
      /(?:usage|rate).?limit|quota (?:is )?(?:exhausted|exceeded)|exceeded your .*quota|too many requests/i,
  },
  {
    cause: "outage",
    codes: [500, 502, 503, 504, 529],
    words:
      /service (?:is )?unavailable|connection error|fetch failed|ECONNREFUSED|ECONNRESET|ENOTFOUND/i,
  },
] as const;
/** Three digits that are no part of an address, a path or a longer number. */
const HTTP_STATUS = /(?<![\w:./-]|\d,)[45]\d\d(?![\w/-]|[.,]\d)/;

/** Agents have borrowed the names of their modes from one another. */
const UNASKED = [
  { modes: /yolo|bypass|full-access|autopilot/i, does: "runs commands without asking" },
  { modes: /^(?:accept|auto)-?edits?$/i, does: "edits files without asking" },
  { modes: /^auto$/, does: "asks a model, and not you, whether a command may run" },
];

/** What ACP itself says, and the names that most agents give to a shell tool's fields. */
export const plain: Dialect = {
  program: /./,
  // The input can come late, and a permission request can repeat only a part of it.
  mergeToolCall(known, update) {
    const given = Object.entries(update).filter(
      ([, value]) => value !== undefined && value !== null,
    );
    const call = { ...known, ...Object.fromEntries(given), toolCallId: update.toolCallId };
    if (typeof call.rawInput !== "object" || Array.isArray(call.rawInput)) return call;
    return { ...call, rawInput: { ...fieldsOf(known?.rawInput), ...call.rawInput } };
  },
  shellCall(call) {
    const { command, cwd, workdir } = fieldsOf(call.rawInput);
    const script = Array.isArray(command) ? scriptOf(command.map(String)) : firstText(command);
    if (script === undefined) return undefined;
    const { exitCode = 0, exit_code = 0 } = fieldsOf(call.rawOutput);
    return {
      script,
      directory: firstText(workdir, cwd),
      output: outputOf(call),
      succeeded: call.status === "completed" && exitCode === 0 && exit_code === 0,
      reportsFailure: true,
      background: false,
    };
  },
  // Anything less plain, such as a lock that a terminal holds, may pass.
  isUnknownSession: ({ code, text }) =>
    code === RESOURCE_NOT_FOUND || /session not found/i.test(text),
  listsEverySession: false,
  modelFault({ code, text }, now) {
    const status = Number(HTTP_STATUS.exec(text)?.[0]);
    const fault =
      MODEL_FAULTS.find(({ codes }) => codes.some((one) => one === code || one === status)) ??
      MODEL_FAULTS.find(({ words }) => words.test(text));
    if (fault?.cause !== "usage_limit") return fault && { cause: fault.cause };
    return { cause: fault.cause, resetsAt: readResetTime(text, now) };
  },
  errorInText: () => undefined,
  isNotice: () => false,
  withoutAsking(mode) {
    const does = UNASKED.find(({ modes }) => modes.test(mode))?.does;
    return (
      does &&
      `In this mode the agent ${does}. Choose another with --mode, or as its mode in the config file.`
    );
  },
  modeInText: () => undefined,
  tokensInAnswer: (answer) => fieldsOf(fieldsOf(answer).usage).totalTokens,
  tokensInUpdate: () => undefined,
  sessionMeta: undefined,
  backgroundIn: () => undefined,
  loginCommand: undefined,
};

/** For an agent that reports the argument list with which it started the shell. */
function scriptOf(words: string[]): string {
  const [, flag = "", script] = words;
  if (/^-l?c$/.test(flag) && script !== undefined) return script;
  return words.map((word) => (/^[\w./=-]+$/.test(word) ? word : "''")).join(" ");
}

/** The content is for display and can repeat the command, so it is the last resort. */
function outputOf(call: ToolCall): string {
  const { rawOutput } = call;
  const { output, stdout, aggregated_output } = fieldsOf(rawOutput);
  const texts = [rawOutput, output, stdout, aggregated_output].filter(
    (value) => typeof value === "string",
  );
  return texts.length > 0 ? texts.join("\n") : textOfContent(call);
}
