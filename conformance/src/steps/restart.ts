import { describeError } from "@homeward/base";
import { waitUntilServing } from "../trial/run-case.ts";
import type { Trial } from "../trial/trial.ts";
import { Violation } from "../trial/verdicts.ts";

/** Ends the daemon, with SIGKILL unless told otherwise, and starts it on the same data. */
export async function restart(
  trial: Trial,
  end: "kill" | "stop" = "kill",
  variables?: Record<string, string>,
): Promise<void> {
  await trial.daemon()[end]();
  await startAgain(trial, variables);
}

/** The same command has started it before, so if it does not come back the fault is its own. */
export async function startAgain(trial: Trial, variables?: Record<string, string>): Promise<void> {
  await trial
    .daemon()
    .start(variables)
    .catch((error: unknown) => {
      if (variables) throw error;
      throw new Violation(`The daemon did not start again on its data. ${describeError(error)}`);
    });
  await waitUntilServing(trial);
}
