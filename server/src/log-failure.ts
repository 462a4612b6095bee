import { describeError, type Log } from "@homeward/base";

/** For work whose failure must not stop its caller. `work` starts at once, and this never rejects. */
export async function logFailure(log: Log, message: string, work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    log.error({ cause: describeError(error) }, message);
  }
}
