import { findPrLinks } from "@homeward/base";
import type { Metered } from "../agents/agent.ts";
import { type Binding, keyOf } from "./binding.ts";

export type FailureCause =
  | "usage_limit"
  | "outage"
  | "no_output"
  | "login"
  | "lost_history"
  | "refused"
  | "cut_off"
  | "unknown";

export interface Failure {
  cause: FailureCause;
  error: string;
  /** When it is worth another try. */
  retryAt?: number | undefined;
}

export interface Usage {
  tokens?: number | undefined;
  cost?: { amount: number; currency: string } | undefined;
  /** The agent's running total at the turn's end. */
  spent?: number | undefined;
}

export interface Pushed {
  count: number;
  commits: { sha: string; subject: string }[];
}

export type TurnEnd =
  | { state: "completed"; stopReason: string; resultText: string; metered?: Metered | undefined }
  | ({ state: "failed"; stopReason?: string; resultText?: string; hasOutput?: boolean } & Failure)
  | { state: "cancelled"; cause?: "withdrawn"; error: string; stopReason?: string };

export interface NewTurn {
  id: string;
  sessionId: string;
  /** The prompt's blocks. */
  texts: string[];
  relayed: boolean;
  /** It has no prompt, and its text says what work of the agent's it waits for. */
  background?: boolean;
}

export interface Turn extends NewTurn {
  state: "queued" | "running" | TurnEnd["state"];
  /** Rises with each turn of any session. */
  position: number;
  /** How often it was given to an agent, or was about to be. */
  attempts: number;
  stopReason?: string | undefined;
  resultText?: string | undefined;
  error?: string | undefined;
  cause?: FailureCause | "cancelled" | "withdrawn" | undefined;
  /** Its first attempt's. */
  startedAt?: number | undefined;
  endedAt?: number | undefined;
  usage?: Usage | undefined;
  pushed?: Pushed | undefined;
  retryAt?: number | undefined;
}

export function textOf(turn: Pick<Turn, "texts">): string {
  return turn.texts.join("\n");
}

/** A relayed prompt names its own pull request before it quotes anyone. */
export function firstNamed(bindings: readonly Binding[], text: string): Binding | undefined {
  for (const { page } of findPrLinks(text)) {
    const binding = bindings.find(({ key }) => key === keyOf(page));
    if (binding !== undefined) return binding;
  }
  return undefined;
}
