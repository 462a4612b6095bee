import { useSignal } from "@preact/signals";
import { refreshOverview } from "../daemon/overview.ts";
import { settle } from "./settling.ts";

interface Action {
  isRunning: boolean;
  error: Error | undefined;
  /** Resolves to whether the work succeeded, once the page shows its effect. */
  run(work: () => Promise<unknown>): Promise<boolean>;
}

/** Something that a person asks of the daemon. A second click while it runs does nothing. */
export function useAction(): Action {
  const isRunning = useSignal(false);
  const error = useSignal<Error>();

  async function run(work: () => Promise<unknown>): Promise<boolean> {
    if (isRunning.value) return false;
    isRunning.value = true;
    error.value = undefined;
    void settle();
    try {
      await work();
      await settle(refreshOverview());
      return true;
    } catch (cause) {
      error.value = cause as Error;
      return false;
    } finally {
      isRunning.value = false;
    }
  }

  return { isRunning: isRunning.value, error: error.value, run };
}
