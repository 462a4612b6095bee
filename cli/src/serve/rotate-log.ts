import { copyFileSync, fstatSync, statSync, truncateSync } from "node:fs";
import { type Clock, type Log, MINUTE_MS } from "@homeward/base";

export const MAX_LOG_BYTES = 10 * 1024 * 1024;

/**
 * While `descriptor` appends to the file at `path`, moves a full log to `PATH.1`. Returns a stop.
 * Whoever started us opened it, so that it gets Node's own last words too. So it is copied and
 * emptied: the libraries for this rotate only a stream that they opened themselves.
 */
export function rotateLog(path: string, descriptor: number, clock: Clock, log: Log): () => void {
  let cancel = clock.after(MINUTE_MS, look);

  function look(): void {
    cancel = clock.after(MINUTE_MS, look);
    try {
      const { dev, ino, size } = fstatSync(descriptor);
      const file = statSync(path, { throwIfNoEntry: false });
      if (size < MAX_LOG_BYTES || file?.dev !== dev || file.ino !== ino) return;
      copyFileSync(path, `${path}.1`);
      truncateSync(path);
    } catch (cause) {
      log.warn({ cause }, "The log could not be rotated");
    }
  }

  return () => cancel();
}
