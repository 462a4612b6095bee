import { describeError } from "@homeward/base";
import { ModelError, type PromptResult } from "../agents/agent.ts";
import type { Failure, TurnEnd } from "../store/turn.ts";

export const CANCELLED = "The turn was cancelled.";

/** What a turn came to, by all that the daemon heard. */
interface Heard {
  agentName: string;
  prompt: string;
  reply: string;
  /** The agent wrote anything, or called a tool. */
  hasOutput: boolean;
}

/** A turn counts only if the model answered, and went on to its own end. */
export function judgeAnswer({ stopReason, metered }: PromptResult, heard: Heard): TurnEnd {
  const { agentName, reply: resultText } = heard;
  const stopped = { state: "failed", stopReason, resultText } as const;
  switch (stopReason) {
    case "cancelled":
      return { state: "cancelled", error: CANCELLED, stopReason };
    case "refusal":
      return { ...stopped, cause: "refused", error: `The model of ${agentName} refused to go on.` };
    case "max_tokens":
    case "max_turn_requests":
      return {
        ...stopped,
        cause: "cut_off",
        error: `The agent ${agentName} was cut off before it had finished (${stopReason}).`,
      };
  }
  // An agent carries out its own commands, such as `/compact`, with no need to speak.
  const isAnswered = heard.hasOutput || /^\/[\w:-]+(?:\s|$)/.test(heard.prompt);
  if (isAnswered) return { state: "completed", stopReason, resultText, metered };
  const error = `The agent ${agentName} ended the turn with no output.`;
  return { state: "failed", cause: "no_output", error, stopReason, hasOutput: false };
}

export function failureOf(error: unknown, agentName: string): Failure {
  if (!(error instanceof ModelError)) {
    return { cause: "unknown", error: `The agent failed: ${describeError(error)}` };
  }
  const { cause, resetsAt } = error.fault;
  return { cause, error: error.explain(agentName), retryAt: resetsAt };
}
