import { SECOND_MS } from "@homeward/base";
import { printError } from "../terminal/print.ts";

const STOP_TIMEOUT_MS = 10 * SECOND_MS;

/**
 * Resolves, with the signal, when the process is asked to stop. Later signals are ignored, because one Ctrl-C arrives
 * both from the terminal and from a launcher that passes it on.
 */
export function stopRequested(): Promise<string> {
  const { promise, resolve } = Promise.withResolvers<string>();
  for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) process.on(signal, () => resolve(signal));
  promise.then(() => setTimeout(giveUp, STOP_TIMEOUT_MS).unref());
  return promise;
}

/** Everything acknowledged is on disk already, so even this loses nothing. */
function giveUp(): never {
  printError("error: Homeward did not stop within 10 seconds, and is ending as it stands.");
  process.exit(1);
}
