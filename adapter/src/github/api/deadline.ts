import { type Clock, describeError, SECOND_MS } from "@homeward/base";
import { type Failure, failure, type Outcome } from "./answer.ts";

const CONNECT_ERROR = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT)$/;

/** Runs one exchange, body included, and turns a time-out or a broken connection into a value. */
export async function withDeadline<Value>(
  clock: Clock,
  timeoutMs: number,
  exchange: (signal: AbortSignal) => Promise<Outcome<Value>>,
): Promise<Outcome<Value>> {
  const controller = new AbortController();
  const late = Promise.withResolvers<Outcome<Value>>();
  const cancel = clock.after(timeoutMs, () => {
    const message = `GitHub did not answer within ${timeoutMs / SECOND_MS} s.`;
    late.resolve({ ...failure("failed", message), tooHeavy: true });
    controller.abort();
  });
  try {
    return await Promise.race([exchange(controller.signal), late.promise]);
  } catch (error) {
    return unreachable(error);
  } finally {
    cancel();
  }
}

function unreachable(error: unknown): Failure {
  // `fetch` says only "fetch failed", and keeps the reason in `cause`.
  const reason = (error instanceof Error && error.cause) || error;
  const code = (reason as NodeJS.ErrnoException | undefined)?.code ?? "";
  const message = `GitHub could not be reached: ${describeError(reason) || code}`;
  return { ...failure("failed", message), neverSent: CONNECT_ERROR.test(code) };
}
