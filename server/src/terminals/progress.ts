import { ModelError } from "../agents/agent.ts";
import { chooseDialect } from "../agents/dialects/choose-dialect.ts";
import type { Entry, TerminalDialect } from "../agents/dialects/terminal/terminal-dialect.ts";
import { MAX_REPLY_CHARACTERS } from "../limits.ts";
import type { TurnEnd } from "../store/turn.ts";
import { failureOf, judgeAnswer } from "../turns/turn-end.ts";

/** How far an offer has come, by the agent's own transcript. */
export type Progress =
  { stage: "absent" | "queued" | "entered" } | { stage: "ended"; end: TurnEnd };

interface Question {
  /** The start of the offer's text. */
  mark: string;
  dialect: TerminalDialect;
  /** The program has stopped working, so it will not try its model again. */
  hasStopped: boolean;
  /** Its process has ended, and another has opened the conversation since. */
  isReopened: boolean;
  now: number;
}

export function progressOf(entries: readonly Entry[], question: Question): Progress {
  const has = (kind: "prompt" | "queued") => (entry: Entry) =>
    entry.kind === kind && entry.text.includes(question.mark);
  const start = entries.findIndex(has("prompt"));
  if (start === -1) return { stage: entries.some(has("queued")) ? "queued" : "absent" };
  const end = endOf(entries.slice(start + 1), question);
  return end === undefined ? { stage: "entered" } : { stage: "ended", end };
}

function endOf(entries: readonly Entry[], question: Question): TurnEnd | undefined {
  const heard = { agentName: question.dialect.name, prompt: "", reply: "", hasOutput: false };
  let failure: TurnEnd | undefined;
  for (const entry of entries) {
    switch (entry.kind) {
      case "said":
      case "called":
        // What an agent says before a tool call is narration. Its reply is what follows the last one.
        heard.reply =
          entry.kind === "said" ? (heard.reply + entry.text).slice(0, MAX_REPLY_CHARACTERS) : "";
        heard.hasOutput ||= entry.kind !== "said" || entry.text.trim() !== "";
        failure = undefined;
        break;
      case "prompt":
        // What follows may answer the user in the new process. Nothing shows that ours was finished.
        if (question.isReopened && !entry.joinsTurn) return failure;
        break;
      case "failed":
        failure = failedTurn(entry, question);
        if (!entry.mayRetry) return failure;
        break;
      case "interrupted":
        return (
          failure ?? { state: "cancelled", error: "The turn was interrupted in its terminal." }
        );
      case "ended":
        return judgeAnswer({ stopReason: "end_turn" }, heard);
    }
  }
  return question.hasStopped ? failure : undefined;
}

function failedTurn(
  { error, message }: Extract<Entry, { kind: "failed" }>,
  { dialect: { name }, now }: Question,
): TurnEnd {
  const acp = chooseDialect(name, name);
  const fault = acp.modelFault(
    { ...error, text: `${message} ${JSON.stringify(error.data ?? "")}` },
    now,
  );
  const cause = fault ? new ModelError(message, fault, acp.loginCommand) : new Error(message);
  return { state: "failed", ...failureOf(cause, name) };
}

/** Whether the last turn that these entries show is over. */
export function endsAtRest(entries: readonly Entry[]): boolean {
  const last = entries.findLast(({ kind }) => kind !== "queued");
  return (
    last?.kind === "ended" ||
    last?.kind === "interrupted" ||
    (last?.kind === "failed" && !last.mayRetry)
  );
}
