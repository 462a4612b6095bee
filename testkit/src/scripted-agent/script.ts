import type { PermissionOption, SessionUpdate, ToolCallUpdate } from "@agentclientprotocol/sdk";

/** One thing that an agent does in a turn. */
export type Step =
  | { kind: "reply"; text: string }
  /** Waits until the gate is released, or the turn is cancelled. */
  | { kind: "hold"; gate: string }
  /** Ends the turn with an error. With a `cause` it is the model's. `resetsAt` is a time in ms. */
  | { kind: "fail"; message: string; cause?: "usage_limit" | "outage" | "login"; resetsAt?: number }
  /** Ends the turn for this reason. As the first step, `end_turn` is a turn with no output. */
  | { kind: "stop"; reason: "end_turn" | "refusal" | "max_tokens" | "cancelled" }
  /** Ends the process in the middle of the turn. */
  | { kind: "exit"; code: number }
  | ShellStep;

/** Only an agent that speaks ACP itself can take the other two. */
export type AcpStep =
  | Step
  /** Sends any update, as some real agent would word it. */
  | { kind: "report"; update: SessionUpdate }
  /** Asks for permission, and goes on whatever the answer is. */
  | { kind: "ask"; toolCall: ToolCallUpdate };

export interface ShellStep {
  kind: "shell";
  command: string;
  /** Asks for permission first, and runs nothing when that is refused. */
  ask?: boolean;
  /** Reported in place of running the command. */
  result?: { output: string; exitCode: number };
}

export interface Rule<Action = Step> {
  /** The rule applies to every prompt that contains this text. */
  when: string;
  steps: Action[];
}

export type RestoreMethod = "load" | "resume";

/** `missing` is ACP's "no such session"; `locked` is an error that may pass. */
export type RestoreRefusal = "missing" | "locked";

export interface Script {
  rules: Rule<AcpStep>[];
  restoresBy: RestoreMethod[];
  isLoggedOut?: boolean;
  restoreRefusal?: RestoreRefusal | undefined;
}

export const DEFAULT_REPLY = { kind: "reply", text: "Done." } as const;

export const PERMISSION_OPTIONS: PermissionOption[] = [
  { optionId: "proceed_always", name: "Always allow", kind: "allow_always" },
  { optionId: "proceed_once", name: "Allow", kind: "allow_once" },
  { optionId: "cancel", name: "Reject", kind: "reject_once" },
];

/** The newest rule that matches wins, so that a story can change its mind. */
export function stepsFor<Action>(
  rules: Rule<Action>[],
  prompt: string,
): (Action | typeof DEFAULT_REPLY)[] {
  return rules.findLast((rule) => prompt.includes(rule.when))?.steps ?? [DEFAULT_REPLY];
}

/** A turn with no output counts as failed, so one that only waits says "Done." at its end. */
export function withReply<Action extends AcpStep>(
  steps: Action[],
): (Action | typeof DEFAULT_REPLY)[] {
  return steps.every(({ kind }) => kind === "hold") ? [...steps, DEFAULT_REPLY] : steps;
}

/** The gates of `hold` steps, by name. One that has been released stays open. */
export type Gates = (name: string) => PromiseWithResolvers<void>;

export function createGates(): Gates {
  const gates = new Map<string, PromiseWithResolvers<void>>();
  return (name) => {
    const gate = gates.get(name) ?? Promise.withResolvers<void>();
    gates.set(name, gate);
    return gate;
  };
}
