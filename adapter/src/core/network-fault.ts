import { describeError } from "@homeward/base";

const NO_CONNECTION = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT)$/;

interface NetworkFault {
  reason: string;
  /** No connection was made, so the request certainly had no effect. */
  neverSent: boolean;
}

/** `fetch` says only that it failed. What happened is at the end of its chain of causes. */
export function readNetworkFault(error: unknown): NetworkFault {
  const { code, cause } = (error ?? {}) as { code?: unknown; cause?: unknown };
  if (typeof code === "string" && NO_CONNECTION.test(code))
    return { reason: code, neverSent: true };
  return cause ? readNetworkFault(cause) : { reason: describeError(error), neverSent: false };
}
