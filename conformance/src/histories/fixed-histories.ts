// Kills and great sizes are dear, so random histories have few. These two put them where they count.
import { isWithin, type Profile } from "../harness/case.ts";
import type { Step } from "./step.ts";

/** Past 1,000 and 1,024, and so past the sizes at which windows and pages tend to end. */
const GREATEST_SIZE = 1100;
const PAST_THE_KEY_WINDOW = 140;
const PAST_A_PAGE = 110;
/** The sizes grow with the run, so that a short one stays short. */
const KEYS_PER_HISTORY = 110;
const SESSIONS_PER_HISTORY = 11;

const NEAR_MISSES = ["forged", "token", "unmarked", "unbound", "false"] as const;

/** Sessions in every state, carried through kills. */
export function everyState(profile: Profile): Step[] {
  const only = (least: Profile, ...steps: Step[]): Step[] =>
    isWithin(least, profile) ? steps : [];
  return [
    { do: "bind", session: "a", pr: 1 },
    { do: "unbind", session: "a", all: true },
    { do: "prompt", session: "a", key: 0 },
    ...only("durable", { do: "settle", session: "a", key: 1 }),
    { do: "sleep", session: "a" },
    { do: "bind", session: "b", pr: 1 },
    ...NEAR_MISSES.map((relay): Step => ({ do: "prompt", session: "b", relay })),
    { do: "prompt", session: "b", agent: "fails", key: 0 },
    ...only("sessions", { do: "permit", session: "b", answer: "cancel" }),
    { do: "archive", session: "b" },
    { do: "bind", session: "hidden", pr: 1 },
    { do: "sleep", session: "hidden" },
    { do: "many-bindings", session: "channel", count: 8 },
    { do: "bind", session: "channel", pr: 1, repository: 1 },
    ...only(
      "sessions",
      { do: "bind", session: "channel", pr: 1, state: "open" },
      { do: "bind", session: "channel", pr: 1, state: "merged" },
      { do: "prompt", session: "channel", agent: "asks", key: 0 },
    ),
    { do: "fill-queue", session: "channel", relay: "relayed" },
    { do: "kill" },
    { do: "break-catalog", session: "a" },
    ...only(
      "sessions",
      { do: "permit", session: "channel", answer: "stale" },
      { do: "permit", session: "channel" },
      { do: "replay", session: "channel" },
      { do: "unarchive", session: "channel", also: "b", unknownIds: 98 },
      { do: "delete", session: "hidden" },
    ),
    { do: "release", session: "channel" },
    { do: "resume", session: "a" },
    { do: "bind", session: "a", pr: 2 },
    ...only(
      "sessions",
      { do: "fill-queue", session: "a" },
      { do: "close", session: "a" },
      { do: "resume", session: "a" },
      { do: "prompt", session: "a", client: "released" },
      { do: "sleep", session: "a" },
      { do: "resume", session: "b" },
      { do: "prompt", session: "b", agent: "holds" },
    ),
    { do: "resume", session: "channel" },
    { do: "prompt", session: "channel", agent: "holds", relay: "relayed", text: "blocks" },
    { do: "prompt", session: "channel", relay: "relayed", text: "odd" },
    ...only(
      "durable",
      { do: "resume", session: "a" },
      { do: "lose-answer", session: "a", killAfterMs: 2, settles: true },
    ),
    { do: "kill" },
  ];
}

/** More keys, turns, bindings and sessions than a window would hold. */
export function greatSizes(profile: Profile, histories: number): Step[] {
  const grown = (each: number): number => Math.min(each * histories, GREATEST_SIZE);
  const keys = Math.max(grown(KEYS_PER_HISTORY), PAST_THE_KEY_WINDOW);
  const crowd = { do: "many-sessions", count: grown(SESSIONS_PER_HISTORY) } as const;
  if (profile === "durable") {
    return [
      { do: "many-prompts", session: "a", count: keys },
      { do: "many-voids", session: "a", count: keys },
      crowd,
      { do: "kill" },
    ];
  }
  return [
    { do: "many-bindings", session: "a", count: 25 },
    { do: "many-prompts", session: "a", count: PAST_THE_KEY_WINDOW },
    { do: "sleep", session: "a" },
    // With no kill, a crowd no larger than that of snapshot.unpaged would show nothing new.
    ...(crowd.count > PAST_A_PAGE ? [crowd] : []),
  ];
}
