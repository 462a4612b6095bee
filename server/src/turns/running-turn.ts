import type { ToolCallUpdate } from "@agentclientprotocol/sdk";
import type { Clock } from "@homeward/base";
import type { Agent, AgentUpdate } from "../agents/agent.ts";
import type { ChunkMarks } from "../agents/dialects/dialect.ts";
import { CANCEL_GRACE_MS, MAX_REPLY_CHARACTERS, STALL_MS } from "../limits.ts";
import { type Turn, type TurnEnd, textOf } from "../store/turn.ts";
import {
  type BackgroundWait,
  ENDED_BY_CANCEL,
  ENDED_BY_LIMIT,
  waitForBackground,
} from "./background-turn.ts";
import type { HeardCall } from "./open-calls.ts";
import type { ToolCallMoment } from "./record-call.ts";
import { CANCELLED, failureOf, judgeAnswer } from "./turn-end.ts";

export const RESEND_NOTICE =
  "[Homeward: the daemon restarted during this turn, so this prompt is being sent again. " +
  "You may have seen it before, and done some of the work. Check before you repeat anything.]\n\n";

/** A turn that an agent is working on. */
export interface RunningTurn {
  readonly turn: Turn;
  /** Sends the prompt, and resolves when the turn ends, in whatever way. */
  run(): Promise<TurnEnd>;
  hear(update: AgentUpdate): void;
  noteToolCall(update: ToolCallUpdate, moment: ToolCallMoment): HeardCall;
  /** Asks the agent to stop, and ends it if it does not. */
  cancel(): void;
  /** The session's queue has changed. */
  nudge(): void;
  /** Ends the turn as given, and the agent with it. */
  abandon(end: TurnEnd): void;
  /** The agent has shown no sign of life for an hour. */
  isSilent(): boolean;
  stopTimers(): void;
}

interface RunningTurnOptions {
  turn: Turn;
  /** Why the prompt is being sent again, if not because of a restart. */
  notice: string | undefined;
  agent: Agent;
  agentName: string;
  /** Goes in front of the prompt. */
  preface: string;
  /** What a background turn waits for, in place of the answer to a prompt. */
  wait: BackgroundWait | undefined;
  clock: Clock;
  onToolCall(update: ToolCallUpdate, moment: ToolCallMoment): HeardCall;
  endAgent(): void;
}

export function createRunningTurn(options: RunningTurnOptions): RunningTurn {
  const { turn, agent, agentName, clock, onToolCall, endAgent } = options;
  const abandoned = Promise.withResolvers<TurnEnd>();
  let reply = "";
  let lastPiece: ChunkMarks | undefined;
  let hasOutput = false;
  let nudged = Promise.withResolvers<void>();
  let silent = false;
  let cancelStallTimer: (() => void) | undefined;
  let cancelGraceTimer: (() => void) | undefined;

  function noteSignOfLife(): void {
    silent = false;
    cancelStallTimer?.();
    cancelStallTimer = clock.after(STALL_MS, () => {
      silent = true;
    });
  }

  async function prompt(): Promise<TurnEnd> {
    noteSignOfLife();
    try {
      if (options.wait !== undefined) return await wait(options.wait);
      const result = await agent.prompt(textsToSend(turn, options));
      // An agent may report a cancel as an ordinary end. Only a reply shows that it had finished.
      if (cancelGraceTimer !== undefined && !(hasOutput && reply.trim()))
        return { state: "cancelled", error: CANCELLED, stopReason: "cancelled" };
      return judgeAnswer(result, { agentName, prompt: textOf(turn), reply, hasOutput });
    } catch (error) {
      // Some agents answer a cancel with an error.
      if (cancelGraceTimer !== undefined) return { state: "cancelled", error: CANCELLED };
      return { state: "failed", ...failureOf(error, agentName), hasOutput };
    }
  }

  async function wait(what: BackgroundWait): Promise<TurnEnd> {
    const self = { clock, hasOutput: () => hasOutput, nextNudge: () => nudged.promise };
    if ((await waitForBackground(what, self)) === "over") {
      return { state: "completed", stopReason: "end_turn", resultText: reply };
    }
    const end = { state: "cancelled", error: ENDED_BY_LIMIT } as const;
    abandon(end);
    return end;
  }

  function nudge(): void {
    nudged.resolve();
    nudged = Promise.withResolvers();
  }

  function hear(update: AgentUpdate): void {
    noteSignOfLife();
    // What an agent says before a tool call is narration. Its reply is what follows the last one.
    if (update.sessionUpdate === "tool_call") {
      reply = "";
      lastPiece = undefined;
    }
    if (update.sessionUpdate === "tool_call" || update.sessionUpdate === "tool_call_update") {
      noteToolCall(update, "update");
    }
    if (update.sessionUpdate !== "agent_message_chunk") return;
    const { content } = update;
    if (content.type === "text") {
      if (content.text.trim() === "") {
        reply = extend(reply, content.text);
        return;
      }
      if (agent.dialect?.isNotice(content.text, update, lastPiece)) return;
      reply = extend(reply, content.text);
      lastPiece = update;
    }
    hasOutput = true;
  }

  function noteToolCall(update: ToolCallUpdate, moment: ToolCallMoment): HeardCall {
    noteSignOfLife();
    hasOutput = true;
    return onToolCall(update, moment);
  }

  function cancel(): void {
    if (options.wait !== undefined) {
      abandon({ state: "cancelled", error: ENDED_BY_CANCEL });
      return;
    }
    agent.cancel();
    cancelGraceTimer ??= clock.after(CANCEL_GRACE_MS, () =>
      abandon({ state: "cancelled", error: `${CANCELLED} The agent went on, and was ended.` }),
    );
  }

  function abandon(end: TurnEnd): void {
    silent = false;
    abandoned.resolve(end);
    endAgent();
  }

  function stopTimers(): void {
    cancelStallTimer?.();
    cancelGraceTimer?.();
  }

  return {
    turn,
    run: () => Promise.race([abandoned.promise, prompt()]).finally(stopTimers),
    hear,
    noteToolCall,
    cancel,
    nudge,
    abandon,
    isSilent: () => silent,
    stopTimers,
  };
}

function textsToSend(
  { texts, attempts }: Turn,
  { preface, notice = RESEND_NOTICE }: RunningTurnOptions,
): string[] {
  const [first, ...rest] = texts;
  return [preface + (attempts > 1 ? notice + first : first), ...rest];
}

function extend(reply: string, text: string): string {
  if (reply.length > MAX_REPLY_CHARACTERS) return reply;
  const longer = reply + text;
  if (longer.length <= MAX_REPLY_CHARACTERS) return longer;
  return `${longer.slice(0, MAX_REPLY_CHARACTERS).toWellFormed()}\n\n[The reply was cut here.]`;
}
