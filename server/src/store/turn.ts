export type TurnEnd =
  | { state: "completed"; stopReason: string; resultText: string }
  | { state: "failed"; error: string }
  | { state: "cancelled"; error: string; stopReason?: string };

export interface NewTurn {
  id: string;
  sessionId: string;
  /** The prompt's blocks. */
  texts: string[];
  relayed: boolean;
}

export interface Turn extends NewTurn {
  state: "queued" | "running" | TurnEnd["state"];
  /** How often it was given to an agent, or was about to be. */
  attempts: number;
  stopReason?: string | undefined;
  resultText?: string | undefined;
  error?: string | undefined;
}

export function textOf(turn: Pick<Turn, "texts">): string {
  return turn.texts.join("\n");
}
