import { describeError, MINUTE_MS } from "@homeward/base";
import { NotSent } from "./request.ts";

const RENEW_EARLY_MS = MINUTE_MS;

/** A short-lived access token, kept in memory. Callers who need a new one share one request. */
export interface Token {
  /** Throws `NotSent` if none can be had. */
  get(): Promise<string>;
  /** Makes the call, and once more with a new token if the platform calls this one stale. */
  use<Result>(
    call: (token: string) => Promise<Result>,
    isStale: (result: Result) => boolean,
  ): Promise<Result>;
  /** The next `get` asks for a new one. */
  forget(): void;
}

export function createToken(
  now: () => number,
  obtain: () => Promise<{ value: string; lifeMs: number }>,
): Token {
  let kept: { value: string; renewAtMs: number } | undefined;
  let renewal: Promise<string> | undefined;

  async function renew(): Promise<string> {
    const askedAtMs = now();
    const { value, lifeMs } = await obtain().catch((error) => {
      throw new NotSent(describeError(error));
    });
    kept = { value, renewAtMs: askedAtMs + Math.max(lifeMs - RENEW_EARLY_MS, lifeMs / 2) };
    return value;
  }

  async function get(): Promise<string> {
    if (kept && now() < kept.renewAtMs) return kept.value;
    renewal ??= renew().finally(() => (renewal = undefined));
    return renewal;
  }

  return {
    get,
    async use(call, isStale) {
      const token = await get();
      const result = await call(token);
      if (!isStale(result)) return result;
      if (kept?.value === token) kept = undefined;
      return call(await get());
    },
    forget: () => (kept = undefined),
  };
}
