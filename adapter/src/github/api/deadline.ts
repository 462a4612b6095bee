import { type Clock, SECOND_MS } from "@homeward/base";
import { readNetworkFault } from "../../core/network-fault.ts";
import { failure, type Outcome } from "./answer.ts";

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
    const { reason, neverSent } = readNetworkFault(error);
    return { ...failure("failed", `GitHub could not be reached: ${reason}`), neverSent };
  } finally {
    cancel();
  }
}
