import { SECOND_MS } from "@homeward/base";
import type { Evidence } from "../model/evidence.ts";
import type { Call } from "../play/journal.ts";
import { notificationIntervalMs, repliesInPublic, watchedKinds } from "../play/set-up.ts";
import { PULLS, type Route, type SetUp } from "../scenario/scenario.ts";

const DAEMON_RETRY_AFTER_MS = 5 * SECOND_MS;

/** The lines of all subjects use these side by side. Prompts go to a session one at a time. */
const SHARED_ROUTES: Route[] = ["query", "rest", "post", "settle", "create"];

/** While an answer is being read, each other line can get one request out, which takes a millisecond. */
function readAtMs({ route, endedAtMs }: Call): number {
  return endedAtMs + (SHARED_ROUTES.includes(route) ? PULLS : 0);
}

function shows({ exchange }: Call, fact: string): boolean {
  return exchange?.shown.some((sighting) => sighting.fact === fact) ?? false;
}

const FEATURES: [name: string, isOn: (setUp: SetUp) => boolean, serves: (call: Call) => boolean][] =
  [
    [
      "publicReplies",
      repliesInPublic,
      ({ route, path }) => ["post", "create"].includes(route) || path.includes("/notifications"),
    ],
    [
      "deliverToBoundSessions",
      ({ lanes }) => lanes !== "public",
      (call) => call.route === "snapshot" || shows(call, "head"),
    ],
    [
      "every CI event",
      (setUp) => watchedKinds(setUp).includes("ci_failure"),
      (call) => shows(call, "checks"),
    ],
  ];

/** The wait that an answer asked for, and the later calls that it covers. */
function waitAfter(
  call: Call,
  setUp: SetUp,
): { untilMs: number; covers(later: Call): boolean } | undefined {
  const { heard, exchange, path, daemon } = call;
  if (heard?.status === 429 && daemon !== undefined) {
    // To let go of another client is no repeat, and `released` demands it.
    const covers = (later: Call): boolean =>
      later.daemon === daemon && later.path === path && later.clientId === call.clientId;
    return { untilMs: call.endedAtMs + DAEMON_RETRY_AFTER_MS, covers };
  }
  if (heard === undefined || exchange === undefined || call.fault !== undefined) return undefined;
  if (exchange.wait !== undefined) {
    const { untilMs, resource } = exchange.wait;
    const resourceOf = ({ route }: Call): string => (route === "query" ? "graphql" : "core");
    const covers = (later: Call): boolean =>
      later.daemon === undefined &&
      !later.path.startsWith("/logs/") &&
      ["all", resourceOf(later)].includes(resource);
    return { untilMs, covers };
  }
  const listsNotifications = (each: Call): boolean => each.path.startsWith("/notifications?");
  if (!listsNotifications(call) || heard.status >= 400) return undefined;
  return { untilMs: call.sentAtMs - 1 + notificationIntervalMs(setUp), covers: listsNotifications };
}

export function* frugal({ calls, setUp, lapses }: Evidence): Iterable<string> {
  for (const [name, isOn, serves] of FEATURES) {
    const call = isOn(setUp) ? undefined : calls.find(serves);
    if (call) yield `${name} is off, yet ${call.exchange?.operation ?? call.path} was requested`;
  }

  for (const call of calls) {
    const wait = waitAfter(call, setUp);
    // A wait that could not be stored dies with the adapter.
    const mayBeUnstored = lapses.some(({ step }) => step === call.step);
    const diedAtMs = lapses.find(({ died, atMs }) => died && atMs >= call.sentAtMs)?.atMs;
    const untilMs = Math.min(
      wait?.untilMs ?? 0,
      (mayBeUnstored ? diedAtMs : undefined) ?? Infinity,
    );
    const early =
      wait &&
      calls.find(
        (later) =>
          later.sentAtMs > readAtMs(call) && later.sentAtMs < untilMs && wait.covers(later),
      );
    if (early)
      yield `${early.exchange?.operation ?? early.path} was requested ${untilMs - early.sentAtMs} ms before a wait was over`;
  }
}
