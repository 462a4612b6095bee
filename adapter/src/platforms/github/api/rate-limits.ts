import {
  type Clock,
  describeError,
  HOUR_MS,
  isoTime,
  type Log,
  MINUTE_MS,
  SECOND_MS,
} from "@homeward/base";
import type { ChannelHealth } from "../../../channels/channel.ts";
import { MAX_PLATFORM_WAIT_MS, type Waits } from "../../../channels/waits.ts";
import { type Failure, failure } from "../../../pulls/forge/answer.ts";
import { type ForgeClock, ourTimeAt } from "../../../pulls/forge/time.ts";

export type Resource = "graphql" | "core";

interface Quota {
  resource: Resource;
  limit: number;
  remaining: number;
  /** By our clock. */
  resetAtMs: number;
}

/** An empty quota holds requests of its own kind. A refusal holds all of them. */
type Scope = Resource | "all";

const SCOPES: readonly Scope[] = ["all", "core", "graphql"];
const FIRST_BACKOFF_MS = MINUTE_MS;
const MAX_BACKOFF_MS = 16 * MINUTE_MS;
const SECONDARY_LIMIT = /secondary rate limit|abuse detection/i;

/** The user's agent draws on the same quota, so this share is left to it. */
const RESERVED_SHARE = 0.2;
/** While more than this share is left, polls keep their interval. */
const CAREFREE_SHARE = 0.5;

export interface RateLimits {
  /** The failure to answer with, if a request of this kind must not be sent now. */
  blocked(resource: Resource, keepsReserve: boolean): Failure | undefined;
  /** Takes note of an answer that was not a refusal. */
  served(resource: Resource, headers: Headers): void;
  /** Starts the wait that a refusal asks for. */
  refused(resource: Resource, headers: Headers, message: string): Failure;
  quota(resource: Resource): Quota | undefined;
  /** The end of the longest wait, for a rate limit or for the reserve. */
  limitedUntilMs(): number | undefined;
  status(): Pick<ChannelHealth, "quotas" | "limitedUntil">;
}

export function createRateLimits(
  clock: Clock,
  forgeClock: ForgeClock,
  waits: Waits,
  log: Log,
): RateLimits {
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
    const resetAtMs = ourTimeAt(forgeClock, resetSeconds * SECOND_MS);
    if (limit !== undefined) quotas.set(resource, { resource, limit, remaining, resetAtMs });
    return remaining === 0 && resetAtMs > clock.now() ? resetAtMs : undefined;
  }

  /** While only the share that we leave to the user remains: the time of the reset. */
  function reserveEndMs(resource: Resource): number | undefined {
    const { remaining = 0, limit = 0, resetAtMs = 0 } = quotas.get(resource) ?? {};
    const untilResetMs = resetAtMs - clock.now();
    // A reset that is further off than GitHub's hour means that our clock was set back.
    const isCurrent = untilResetMs > 0 && untilResetMs <= 2 * HOUR_MS;
    return isCurrent && remaining < limit * RESERVED_SHARE ? resetAtMs : undefined;
  }

  function limitedUntilMs(): number | undefined {
    const ends = [waitEndMs(SCOPES), reserveEndMs("core"), reserveEndMs("graphql")];
    return Math.max(...ends.map((endMs) => endMs ?? 0)) || undefined;
  }

  function backOff(): number {
    const untilMs = clock.now() + backoffMs;
    backoffMs = Math.min(backoffMs * 2, MAX_BACKOFF_MS);
    return untilMs;
  }

  return {
    blocked(resource: Resource, keepsReserve: boolean): Failure | undefined {
      const untilMs = waitEndMs(["all", resource]);
      if (untilMs !== undefined) return limited(untilMs);
      const resetAtMs = keepsReserve ? reserveEndMs(resource) : undefined;
      if (resetAtMs === undefined) return undefined;
      return failure(
        "limited",
        `The rest of GitHub's quota is left to your agents until ${isoTime(resetAtMs)}.`,
      );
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
      // Requests that were on their way together meet one limit, and must not each double the wait.
      else if (!endsAtReset) retryAtMs = waitEndMs(["all"]) ?? backOff();
      return limited(hold("all", Math.max(retryAtMs, resetAtMs ?? 0)));
    },
    quota: (resource) => quotas.get(resource),
    limitedUntilMs,
    status(): ReturnType<RateLimits["status"]> {
      const untilMs = limitedUntilMs();
      return {
        ...(untilMs !== undefined && { limitedUntil: isoTime(untilMs) }),
        quotas: [...quotas.values()].map(({ resetAtMs, ...quota }) => ({
          ...quota,
          resetAt: isoTime(resetAtMs),
        })),
      };
    },
  };
}

/** How long to leave GitHub alone after a poll, so that our share of the quota lasts to its reset. */
export function restAfterPollMs(quota: Quota | undefined, pollCost: number, nowMs: number): number {
  if (quota === undefined || quota.remaining > quota.limit * CAREFREE_SHARE) return 0;
  const untilResetMs = Math.min(Math.max(quota.resetAtMs - nowMs, 0), HOUR_MS);
  const spare = quota.remaining - quota.limit * RESERVED_SHARE;
  const affordablePolls = Math.floor(spare / Math.max(pollCost, 1));
  return untilResetMs / Math.max(affordablePolls, 1);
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
