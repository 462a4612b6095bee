import type { Stage, TrackedSession } from "../stage.ts";
import { checkAgent } from "./check-agent.ts";
import { checkEvents } from "./check-events.ts";
import { checkSnapshot } from "./check-snapshot.ts";
import { checkTurns } from "./check-turns.ts";

/** Waits for the daemon to come to rest, and compares all that it shows with the model. */
export async function checkAll(stage: Stage, touched: TrackedSession[]): Promise<void> {
  await checkAgent(stage);
  if (stage.has("sessions")) {
    for (const session of touched) await checkTurns(stage, session);
    for (const session of stage.sessions) await checkEvents(stage, session);
  }
  await checkSnapshot(stage);
}
