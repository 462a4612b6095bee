import { HOUR_MS, MINUTE_MS, SECOND_MS } from "@homeward/base";
import type { Exchange, Resource } from "./history.ts";
import type { State } from "./state.ts";

/** The ways in which GitHub says "not now". */
export interface Limit {
  /**
   * `quota`: none of the hourly quota remains. `retry-after`: a secondary limit that names its
   * wait. `unannounced`: a secondary limit that does not, so the wait is a minute.
   */
  form: "quota" | "retry-after" | "unannounced";
  waitMs?: number;
  /** Which quota ran out. Both unless given. */
  resource?: Resource;
  /** Unless given, REST refuses with 403, and GraphQL reports a spent quota inside a 200. */
  status?: 403 | 429;
}

interface Window {
  used: number;
  resetAtMs: number;
}

export interface Limits {
  impose(limit: Limit): void;
  renew(): void;
  quota(resource: Resource): Window;
  /** Counts a request. Returns the refusal if it may not be served. */
  admit(exchange: Exchange, resource: Resource, route: string): Response | undefined;
  headers(resource: Resource): Record<string, string>;
}

export const HOURLY_QUOTA = 5000;
const SECONDARY_MESSAGE =
  "You have exceeded a secondary rate limit. Please wait a few minutes before you try again.";

/** The secondary limits that a request counts against: a name, a period, a cap and its points. */
function secondaryLimits(
  { method }: Exchange,
  resource: Resource,
  route: string,
): [string, number, number, number][] {
  if (resource === "graphql") return [["GraphQL points", MINUTE_MS, 2000, 1]];
  const perRoute = `${method} ${route}`;
  if (method !== "POST") return [[perRoute, MINUTE_MS, 900, method === "GET" ? 1 : 5]];
  return [
    [perRoute, MINUTE_MS, 900, 5],
    ["writes a minute", MINUTE_MS, 80, 1],
    ["writes an hour", HOUR_MS, 500, 1],
  ];
}

function nextSecondMs(timeMs: number): number {
  return Math.ceil(timeMs / SECOND_MS) * SECOND_MS;
}

export function createLimits({ clock }: State): Limits {
  const windows = new Map<string, Window>();
  let imposed: Limit = { form: "quota" };
  let blockedUntilMs = 0;

  function window(name: string, periodMs: number): Window {
    const current = windows.get(name);
    if (current !== undefined && clock.now() < current.resetAtMs) return current;
    const next = { used: 0, resetAtMs: nextSecondMs(clock.now() + periodMs) };
    windows.set(name, next);
    return next;
  }

  function impose(limit: Limit): void {
    imposed = limit;
    const untilMs = nextSecondMs(clock.now() + (limit.waitMs ?? MINUTE_MS));
    if (limit.form !== "quota") {
      blockedUntilMs = untilMs;
      return;
    }
    for (const resource of limit.resource ? [limit.resource] : ["core", "graphql"]) {
      windows.set(resource, { used: HOURLY_QUOTA, resetAtMs: untilMs });
    }
  }

  function refuseSecondary(exchange: Exchange): Response {
    const isAnnounced = imposed.form !== "unannounced";
    const seconds = isAnnounced ? Math.ceil((blockedUntilMs - clock.now()) / SECOND_MS) : 60;
    exchange.wait = { untilMs: clock.now() + seconds * SECOND_MS, resource: "all" };
    const headers: Record<string, string> = isAnnounced ? { "retry-after": String(seconds) } : {};
    const status = imposed.status === 429 ? 429 : 403;
    return Response.json({ message: SECONDARY_MESSAGE }, { status, headers });
  }

  function admit(exchange: Exchange, resource: Resource, route: string): Response | undefined {
    for (const [name, periodMs, cap, points] of secondaryLimits(exchange, resource, route)) {
      const counted = window(name, periodMs);
      counted.used += points;
      if (counted.used > cap)
        impose({ form: "retry-after", waitMs: counted.resetAtMs - clock.now() });
    }
    if (clock.now() < blockedUntilMs) return refuseSecondary(exchange);
    const { used, resetAtMs } = window(resource, HOUR_MS);
    if (used < HOURLY_QUOTA) return undefined;
    exchange.wait = { untilMs: resetAtMs, resource };
    return refuseQuota(resource, imposed.status);
  }

  return {
    impose,
    admit,
    renew: () => windows.clear(),
    quota: (resource) => window(resource, HOUR_MS),
    headers: (resource) => quotaHeaders(resource, window(resource, HOUR_MS)),
  };
}

function refuseQuota(resource: Resource, status: Limit["status"]): Response {
  const message = "API rate limit exceeded for user ID 1.";
  if (resource === "core")
    return Response.json({ message }, { status: status === 429 ? 429 : 403 });
  const isForbidden = status === 403;
  const errors = [{ type: isForbidden ? "RATE_LIMIT" : "RATE_LIMITED", message }];
  return Response.json({ errors }, { status: isForbidden ? 403 : 200 });
}

function quotaHeaders(resource: Resource, { used, resetAtMs }: Window): Record<string, string> {
  return {
    "x-ratelimit-limit": String(HOURLY_QUOTA),
    "x-ratelimit-remaining": String(Math.max(0, HOURLY_QUOTA - used)),
    "x-ratelimit-used": String(used),
    "x-ratelimit-reset": String(resetAtMs / SECOND_MS),
    "x-ratelimit-resource": resource,
  };
}
