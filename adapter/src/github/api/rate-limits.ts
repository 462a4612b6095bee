import { type Clock, describeError, isoTime, type Log, MINUTE_MS, SECOND_MS } from "@homeward/base";
import { MAX_PLATFORM_WAIT_MS, type Waits } from "../../core/waits.ts";
import type { Quota } from "../observation.ts";
import { type Failure, failure } from "./answer.ts";

export type Resource = Quota["resource"];

/** An empty quota holds requests of its own kind. A refusal holds all of them. */
type Scope = Resource | "all";

const SCOPES: readonly Scope[] = ["all", "core", "graphql"];
const FIRST_BACKOFF_MS = MINUTE_MS;
const MAX_BACKOFF_MS = 16 * MINUTE_MS;
const SECONDARY_LIMIT = /secondary rate limit|abuse detection/i;

/** The user's agent draws on the same quota, so this share is left to it. */
export const RESERVED_SHARE = 0.2;

export interface RateLimits {
  /** The failure to answer with, if a request of this kind must not be sent now. */
  blocked(resource: Resource): Failure | undefined;
  /** Takes note of an answer that was not a refusal. */
  served(resource: Resource, headers: Headers): void;
  /** Starts the wait that a refusal asks for. */
  refused(resource: Resource, headers: Headers, message: string): Failure;
  /** Whether only the share that we leave to the user remains. */
  isInReserve(resource: Resource): boolean;
  quotas(): Quota[];
  limitedUntilMs(): number | undefined;
}

export function createRateLimits(clock: Clock, waits: Waits, log: Log): RateLimits {
  const quotas = new Map<Resource, Quota>();
  let backoffMs = FIRST_BACKOFF_MS;

  function waitEndMs(scopes: readonly Scope[]): number | undefined {
    const untilMs = Math.max(...scopes.map((scope) => waits.until(scope) ?? 0));
    return untilMs > clock.now() ? untilMs : undefined;
  }

  function hold(scope: Scope, askedUntilMs: number): number {
    const untilMs = Math.max(
      Math.min(askedUntilMs, clock.now() + MAX_PLATFORM_WAIT_MS),
      waits.until(scope) ?? 0,
    );
    log.warn({ scope, until: isoTime(untilMs) }, "Waiting for a GitHub rate limit to end");
    try {
      waits.hold(scope, untilMs);
    } catch (error) {
      log.error({ error: describeError(error) }, "A restart would forget this rate limit");
    }
    return untilMs;
  }

  /** Returns the time of the reset, if nothing remains until then. */
  function noteQuota(resource: Resource, headers: Headers): number | undefined {
    const limit = headerNumber(headers, "x-ratelimit-limit");
    const remaining = headerNumber(headers, "x-ratelimit-remaining");
    const resetSeconds = headerNumber(headers, "x-ratelimit-reset");
    if (remaining === undefined || resetSeconds === undefined) return undefined;
    const resetAtMs = resetSeconds * SECOND_MS;
    if (limit !== undefined) quotas.set(resource, { resource, limit, remaining, resetAtMs });
    return remaining === 0 && resetAtMs > clock.now() ? resetAtMs : undefined;
  }

  function backOff(): number {
    const untilMs = clock.now() + backoffMs;
    backoffMs = Math.min(backoffMs * 2, MAX_BACKOFF_MS);
    return untilMs;
  }

  return {
    blocked(resource: Resource): Failure | undefined {
      const untilMs = waitEndMs(["all", resource]);
      return untilMs === undefined ? undefined : limited(untilMs);
    },
    served(resource: Resource, headers: Headers): void {
      backoffMs = FIRST_BACKOFF_MS;
      const resetAtMs = noteQuota(resource, headers);
      if (resetAtMs !== undefined) hold(resource, resetAtMs);
    },
    refused(resource: Resource, headers: Headers, message: string): Failure {
      const retryAfterSeconds = headerNumber(headers, "retry-after");
      const resetAtMs = noteQuota(resource, headers);
      // A reset ends the wait for a quota, but says nothing of a secondary limit met at the same time.
      const endsAtReset = resetAtMs !== undefined && !SECONDARY_LIMIT.test(message);
      let retryAtMs = 0;
      if (retryAfterSeconds) retryAtMs = clock.now() + retryAfterSeconds * SECOND_MS;
      else if (!endsAtReset) retryAtMs = backOff();
      return limited(hold("all", Math.max(retryAtMs, resetAtMs ?? 0)));
    },
    isInReserve(resource: Resource): boolean {
      const quota = quotas.get(resource);
      if (quota === undefined || quota.resetAtMs <= clock.now()) return false;
      return quota.remaining < quota.limit * RESERVED_SHARE;
    },
    quotas: () => [...quotas.values()],
    limitedUntilMs: () => waitEndMs(SCOPES),
  };
}

/** A 403 can also mean a missing permission. Only the headers and the message tell them apart. */
export function isRateLimit(status: number, headers: Headers, message: string): boolean {
  if (status === 429) return true;
  if (status !== 403) return false;
  return (
    headers.has("retry-after") ||
    headers.get("x-ratelimit-remaining") === "0" ||
    /rate limit|abuse detection/i.test(message)
  );
}

export function headerNumber(headers: Headers, name: string): number | undefined {
  const text = headers.get(name);
  return text !== null && /^\d{1,12}$/.test(text) ? Number(text) : undefined;
}

function limited(untilMs: number): Failure {
  return failure("limited", `GitHub's rate limit holds requests until ${isoTime(untilMs)}.`);
}
