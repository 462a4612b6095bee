import { SECOND_MS } from "@homeward/base";
import type { Scheduler } from "../../delivery/scheduler.ts";
import type { WebhookTarget } from "../forge/forge.ts";

/** The first webhook of a burst is looked at at once, and the rest together after this long. */
const BURST_MS = 2 * SECOND_MS;
/** Past this many, a webhook is dropped, and the next poll sees what it told. */
const MAX_TARGETS = 1000;

/** A build matrix sends hundreds of webhooks for one commit, and each look costs quota. */
export function gatherBursts(
  scheduler: Pick<Scheduler, "after">,
  lookAt: (targets: WebhookTarget[]) => Promise<void>,
): (target: WebhookTarget) => void {
  const due: WebhookTarget[] = [];
  /** Targets that were looked at just now, and whether they have been named again since. */
  const bursts = new Map<string, boolean>();

  return function look(target: WebhookTarget): void {
    const key = target.head ?? `${target.repository}#${target.number}`;
    if (bursts.has(key)) {
      bursts.set(key, true);
      return;
    }
    if (bursts.size >= MAX_TARGETS) return;
    if (due.push(target) === 1) scheduler.after(0, () => lookAt(due.splice(0)));
    bursts.set(key, false);
    scheduler.after(BURST_MS, () => {
      const isNamedAgain = bursts.get(key);
      bursts.delete(key);
      if (isNamedAgain) look(target);
    });
  };
}
