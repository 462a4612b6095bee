import * as fc from "fast-check";
import { isWithin, type Profile } from "../harness/case.ts";

/** A history's sessions, each with its `sourceType`. The first step that names one creates it. */
export const SOURCE_TYPES = { a: undefined, b: "agent-ide", channel: "channel", hidden: "agent" };

export type Name = keyof typeof SOURCE_TYPES;

/** Each pair differs only in what a careless daemon folds, trims, normalizes or cuts. */
export const KEYS = [
  "k",
  "K",
  "k ",
  "é",
  "e\u0301",
  "x".repeat(200),
  `${"x".repeat(199)}y`,
  "%/🔑",
];

/** The client that a request names: one that is attached, one that was, or another session's. */
export type ClientChoice = "attached" | "released" | "foreign";

export interface PromptStep {
  do: "prompt";
  session: Name;
  /** An index of `KEYS`, or a key that is new. */
  key?: number | "new";
  /** What the agent does with it, if not to reply at once. */
  agent?: "holds" | "fails" | "asks";
  /** Only `relayed` has all three relay keys right. */
  relay?: "relayed" | "forged" | "token" | "unmarked" | "unbound" | "false";
  client?: ClientChoice;
  text?: "odd" | "blocks" | "long";
  /** Sent this many times at once, with one key. */
  copies?: number;
}

const REQUESTS = {
  core: ["snapshot", "prompt", "resume", "detach"],
  sessions: ["create", "bind", "close", "archive", "unarchive", "delete", "turn", "events"],
  durable: ["settle"],
} as const;

export type RequestName = (typeof REQUESTS)[Profile][number];

/** Every optional field makes a step harder, so that shrinking can leave each out. */
export type Step =
  | PromptStep
  /** The answer is lost to a hang-up, or to a kill after some ms. The client then asks again. */
  | { do: "lose-answer"; session: Name; killAfterMs?: number; settles?: true }
  /** Fills the queue behind a held turn, and sends one prompt more. */
  | { do: "fill-queue"; session: Name; relay?: "relayed" }
  | { do: "release"; session: Name }
  | {
      do: "permit";
      session: Name;
      answer?: "reject" | "cancel" | "unoffered" | "stale" | "foreign";
      client?: ClientChoice;
    }
  | { do: "settle"; session: Name; key: number }
  | { do: "resume"; session: Name; cwd?: "none" | "wrong" }
  | { do: "detach"; session: Name; client?: "released" | "foreign" | "none" }
  | { do: "sleep" | "close" | "recreate" | "audit"; session: Name }
  | { do: "archive" | "unarchive" | "delete"; session: Name; also?: Name; unknownIds?: number }
  | {
      do: "bind";
      session: Name;
      pr: number;
      repository?: number;
      state?: "open" | "merged" | "closed";
      client?: ClientChoice;
    }
  | { do: "unbind"; session: Name; all?: true }
  | { do: "replay"; session: Name; back?: number }
  | { do: "intrude"; session: Name; request: RequestName; how: (typeof INTRUSIONS)[number] }
  | { do: "malform"; session: Name; request: RequestName }
  | { do: "break-catalog"; session: Name }
  | { do: "kill"; gently?: true }
  | { do: "many-bindings" | "many-prompts" | "many-voids"; session: Name; count: number }
  | { do: "many-sessions"; count: number };

const INTRUSIONS = [
  "no-token",
  "short-token",
  "long-token",
  "relay-credential",
  "host",
  "origin",
] as const;
const FEWEST_STEPS = 20;
const MOST_STEPS = 50;

type Fields = Record<string, fc.Arbitrary<unknown>>;

const oneOf = fc.constantFrom;

/** Left out, but for one time in `odds`. */
function atTimes<Value>(odds: number, value: fc.Arbitrary<Value>): fc.Arbitrary<Value | undefined> {
  return fc.oneof({ weight: odds - 1, arbitrary: fc.constant(undefined) }, value);
}

/** Random histories of what the profile has. */
export function historiesOf(profile: Profile): fc.Arbitrary<Step[]> {
  const has = (part: Profile): boolean => isWithin(part, profile);
  const session = oneOf<Name[]>("a", "a", "a", "a", "b", "b", "channel", "channel", "hidden");
  const client = atTimes(4, oneOf("attached", "attached", "released", "foreign"));
  const key = fc.nat(KEYS.length - 1);
  const request = oneOf(
    ...(["core", "sessions", "durable"] as const).filter(has).flatMap((part) => REQUESTS[part]),
  );
  const batch: Fields = has("sessions")
    ? { also: atTimes(3, session), unknownIds: atTimes(3, oneOf(1, 98)) }
    : {};
  const settles = has("durable") ? atTimes(2, oneOf(true)) : oneOf(undefined);

  const table: [weight: number, least: Profile, kind: Step["do"], fields?: Fields][] = [
    [
      240,
      "core",
      "prompt",
      {
        key: fc.oneof(key, key, oneOf("new" as const, undefined)),
        agent: atTimes(3, oneOf("holds", "holds", "fails", has("sessions") ? "asks" : "holds")),
        relay: atTimes(
          2,
          oneOf(
            "relayed",
            "relayed",
            "relayed",
            "relayed",
            "forged",
            "token",
            "unmarked",
            "unbound",
            "false",
          ),
        ),
        client,
        text: atTimes(4, oneOf("odd", "odd", "blocks", "blocks", "long")),
        copies: atTimes(8, fc.integer({ min: 2, max: 4 })),
      },
    ],
    [25, "core", "lose-answer", { settles }],
    [3, "durable", "lose-answer", { settles, killAfterMs: fc.nat(6) }],
    [15, "core", "fill-queue", { relay: atTimes(3, oneOf("relayed")) }],
    [50, "core", "release"],
    [
      40,
      "sessions",
      "permit",
      { answer: atTimes(2, oneOf("reject", "cancel", "unoffered", "stale", "foreign")), client },
    ],
    [50, "durable", "settle", { key }],
    [100, "core", "resume", { cwd: atTimes(4, oneOf("none", "wrong")) }],
    [45, "core", "detach", { client: atTimes(3, oneOf("released", "foreign", "none")) }],
    [20, "core", "sleep"],
    [20, "sessions", "close"],
    [25, "core", "recreate"],
    [15, "core", "archive", batch],
    [40, "sessions", "unarchive", batch],
    [6, "sessions", "delete", batch],
    [
      120,
      "core",
      "bind",
      {
        pr: fc.integer({ min: 1, max: 4 }),
        repository: atTimes(2, fc.integer({ min: 1, max: 3 })),
        ...(has("sessions") && { state: atTimes(2, oneOf("open", "merged", "closed")), client }),
      },
    ],
    [5, "core", "many-bindings", { count: fc.integer({ min: 8, max: 12 }) }],
    [30, "core", "unbind", { all: atTimes(2, oneOf(true)) }],
    [25, "sessions", "replay", { back: atTimes(2, fc.integer({ min: 1, max: 8 })) }],
    [25, "core", "intrude", { request, how: oneOf(...INTRUSIONS) }],
    [20, "core", "malform", { request }],
    [8, "core", "break-catalog"],
    [10, "core", "audit"],
  ];
  const steps = table
    .filter(([, least]) => has(least))
    .map(([weight, , kind, fields]) => ({
      weight,
      arbitrary: fc.record({ do: oneOf(kind), session, ...fields }),
    }));
  const kill = {
    weight: 8,
    arbitrary: fc.record({ do: oneOf("kill"), gently: atTimes(5, oneOf(true)) }),
  };
  const step = fc.oneof(...steps, kill).map((fields) => JSON.parse(JSON.stringify(fields)) as Step);
  return fc.noBias(fc.array(step, { minLength: FEWEST_STEPS, maxLength: MOST_STEPS, size: "max" }));
}

export function describeStep({ do: kind, ...fields }: Step): string {
  const words = Object.entries(fields).map(([name, value]) => {
    if (name === "session") return value;
    if (name === "key" && typeof value === "number") return `key=#${value}`;
    return value === true ? name : `${name}=${value}`;
  });
  return [kind, ...words].join(" ");
}
