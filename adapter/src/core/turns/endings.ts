import type { CoreContext } from "../core-context.ts";
import { judgeSetback, type Setback } from "../patience.ts";
import type { MessageStore, StoredMessage } from "./message-store.ts";

/** What becomes of a message whose step did not succeed. */
export interface Endings {
  /** Has it wait and try again, or ends it if its patience has run out. */
  setBack(stored: StoredMessage, setback: Setback): void;
  die(stored: StoredMessage, reason: string): void;
}

export function createEndings(
  { database, clock, log }: CoreContext,
  messages: MessageStore,
  onDead: (stored: StoredMessage, reason: string) => void,
): Endings {
  function die(stored: StoredMessage, reason: string): void {
    database.transaction(() => {
      messages.save({ ...stored, stage: { state: "dead" }, reason }, clock.now());
      onDead(stored, reason);
    });
    log.warn({ message: stored.message.id, reason }, "A message could not be answered");
  }

  function setBack(stored: StoredMessage, setback: Setback): void {
    const verdict = judgeSetback(stored.patience, setback, clock.now());
    if (verdict.next === "give-up") die(stored, verdict.reason);
    else
      messages.save({ ...stored, patience: verdict.patience, reason: setback.reason }, clock.now());
  }

  return { setBack, die };
}
