import { waitUntilServing } from "../trial/run-case.ts";
import type { Trial } from "../trial/trial.ts";

/** Ends the daemon, with SIGKILL unless told otherwise, and starts it on the same data. */
export async function restart(
  trial: Trial,
  end: "kill" | "stop" = "kill",
  variables?: Record<string, string>,
): Promise<void> {
  const daemon = trial.daemon();
  await daemon[end]();
  await daemon.start(variables);
  await waitUntilServing(trial);
}
