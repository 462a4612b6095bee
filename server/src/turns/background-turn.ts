import { type Clock, MINUTE_MS } from "@homeward/base";
import type { Background } from "../agents/agent.ts";
import type { BackgroundWork } from "../agents/dialects/dialect.ts";
import { MAX_BACKGROUND_MS, MAX_TITLE_CHARACTERS } from "../limits.ts";
import type { Store } from "../store/store.ts";
import type { Turn } from "../store/turn.ts";

// An agent can start a long command, end its turn, and speak again when the command is over. The
// daemon covers that time with a turn that has no prompt. The session so stays awake, and what the
// agent says, asks and posts is handled as in any other turn.

const MINUTES = MAX_BACKGROUND_MS / MINUTE_MS;

export const ENDED_BY_LIMIT = `The agent's work in the background was ended, at its limit of ${MINUTES} minutes.`;
export const ENDED_BY_STOP =
  "The agent's work in the background was ended when the daemon stopped.";
export const ENDED_BY_CANCEL = "The agent's work in the background was cancelled.";

export const ENDED_WITH_AGENT = "The agent was ended, and so was its work in the background.";

export function hasWork(work: BackgroundWork | undefined): work is BackgroundWork {
  return work !== undefined && (work.tasks.length > 0 || work.isAnswering);
}

/** Inside the caller's transaction. */
export function addBackgroundTurn(
  store: Store,
  { sessionId, id }: Pick<Turn, "sessionId" | "id">,
  { tasks }: BackgroundWork,
  lead = `Waiting up to ${MINUTES} minutes for the agent's work in the background`,
): Turn {
  const names = tasks.map((task) => task.slice(0, MAX_TITLE_CHARACTERS)).join("; ");
  const text = `${lead}${names && `: ${names}`}`;
  const turn = { id, sessionId, texts: [text], relayed: false, background: true };
  store.turns.add(turn);
  store.transcript.append(
    sessionId,
    "turn_admitted",
    { text, relayed: false, background: true },
    id,
  );
  return { ...turn, state: "queued", attempts: 0, position: 0 };
}

export interface BackgroundWait {
  background: Background;
  endsAt: number;
  /** A prompt is queued. The work goes on during its turn, and is waited for again after it. */
  isPromptWaiting(): boolean;
}

/** Neither a prompt nor the limit cuts the agent short while it answers, or asks for permission. */
export async function waitForBackground(
  { background, endsAt, isPromptWaiting }: BackgroundWait,
  turn: { clock: Clock; hasOutput(): boolean; nextNudge(): Promise<void> },
): Promise<"over" | "limit"> {
  const { clock } = turn;
  for (;;) {
    const { tasks, isAnswering } = background.read();
    if (!isAnswering) {
      if (tasks.length === 0 || turn.hasOutput() || isPromptWaiting()) return "over";
      if (clock.now() >= endsAt) return "limit";
    }
    const limit = Promise.withResolvers<void>();
    const stopTimer = isAnswering ? undefined : clock.after(endsAt - clock.now(), limit.resolve);
    await Promise.race([background.nextChange(), turn.nextNudge(), limit.promise]).finally(
      stopTimer,
    );
  }
}
