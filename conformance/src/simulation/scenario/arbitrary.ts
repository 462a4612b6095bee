import * as fc from "fast-check";
import { episode } from "./episodes.ts";
import {
  type Effect,
  type FaultStep,
  type GitHubStep,
  MODEL_FAULTS,
  type OperatorStep,
  type PersonStep,
  PULLS,
  type Route,
  type Scenario,
  SESSIONS,
  type SessionStep,
  type SetUp,
  type Step,
} from "./scenario.ts";
import { terminalStory } from "./terminal-story.ts";

const MAX_STEPS = 45;

/** Shrinks towards the first choice. */
export function weighted<Value>(
  ...choices: [weight: number, fc.Arbitrary<Value>][]
): fc.Arbitrary<Value> {
  return fc.oneof(...choices.map(([weight, arbitrary]) => ({ weight, arbitrary })));
}

/** A value that is listed twice is twice as likely. Shrinks towards the first. */
export function pick<const Value>(...values: [Value, ...Value[]]): fc.Arbitrary<Value> {
  return fc.constantFrom(...values);
}

export function record<Value>(
  fields: { [Key in keyof Value]: fc.Arbitrary<Value[Key]> },
): fc.Arbitrary<Value> {
  return fc.record(fields, { noNullPrototype: true }) as fc.Arbitrary<Value>;
}

// Stories are richer when they crowd onto the first pull request.
const pull = fc.oneof(fc.constant(0), fc.nat(PULLS - 1));
const session = fc.nat(SESSIONS - 1);
const seldom = pick(false, false, false, true);

const speech = {
  author: weighted(
    [5, pick("reviewer")],
    [5, pick("outsider", "maintainer", "helper[bot]")],
    [1, pick("spam[bot]", "ghost")],
  ),
  addressed: fc.boolean(),
  turn: weighted(
    [20, pick("reply")],
    [3, pick("fail", "no-reply", "exit")],
    [1, pick("long-reply")],
    [2, pick("ask")],
  ),
};

const change = pick(
  "fail",
  "fail",
  "fail",
  "pass",
  "pass",
  "start",
  "new-run-passes",
  "break",
  "status-fails",
  "another-fails",
  "another-times-out",
  "another-passes",
);

const gitHubStep = weighted<GitHubStep>(
  [120, record({ do: pick("comment"), subject: fc.oneof(pull, fc.nat(PULLS)), ...speech })],
  [30, record({ do: pick("review"), pull, inline: fc.nat(2), draft: seldom, ...speech })],
  [15, record({ do: pick("reply"), pull, ...speech })],
  [100, record({ do: pick("check"), pull, change })],
  [20, record({ do: pick("submit", "resolve"), pull })],
  [30, record({ do: pick("edit"), pull, by: pick(undefined, undefined, "reviewer", "outsider") })],
  [
    24,
    record({ do: pick("queue"), pull, reason: pick("failed_checks", "merge_conflict", "manual") }),
  ],
  [80, record({ do: pick("push", "push", "conflict", "conflict", "push-back"), pull })],
  [24, record({ do: pick("close", "close", "close", "merge"), pull })],
  [16, record({ do: pick("rename", "access", "move-base") })],
  [1, record({ do: pick("flood"), pull })],
);

const bind = record({ do: pick("bind"), session, pull });

const sessionStep = weighted<SessionStep>(
  [4, bind],
  [
    2,
    record({
      do: pick("gh"),
      session,
      pull,
      call: pick("creates", "creates", "views", "finds-it-exists"),
    }),
  ],
  [
    4,
    record({
      do: pick("unbind", "unbind", "unbind", "agent-comment", "agent-push"),
      session,
      pull,
    }),
  ],
  [7, record({ do: pick("type", "hold", "fill", "release", "sleep"), session })],
  [3, record({ do: pick("archive", "archive", "delete"), session })],
);

const personStep = fc.oneof(
  record<PersonStep>({ do: pick("permit"), answer: pick("allow", "refuse") }),
  record<PersonStep>({ do: pick("switch") }),
);

const operatorStep = fc.oneof(
  record<OperatorStep>({ do: pick("replay", "replay", "allow") }),
  record({ do: pick("pause", "resume"), pull }),
);

const mishap = pick(
  "response-lost",
  "request-lost",
  "request-delayed",
  "response-delayed",
  "adapter-dies-before",
  "adapter-dies-after",
  "server-error",
  "server-error-after",
  "garbled",
);
const daemonMishap = fc.oneof(
  mishap,
  mishap,
  pick("daemon-dies-after", "daemon-dies-before", "throttled"),
);

function trap(
  route: fc.Arbitrary<Route | "any">,
  effect: fc.Arbitrary<Effect>,
  maxSkip: number,
): fc.Arbitrary<FaultStep> {
  return record({
    do: pick("trap"),
    route,
    effect,
    skip: fc.nat(maxSkip),
    times: pick(1, 1, 1, 3),
  });
}

const faultStep = weighted<FaultStep>(
  [6, trap(pick("prompt"), daemonMishap, 1)],
  [1, trap(pick("prompt"), pick("refused"), 0)],
  [3, trap(pick("resume", "detach", "settle", "turn", "create", "snapshot"), daemonMishap, 1)],
  [4, trap(pick("snapshot"), pick("partial", "partial", "empty-partial", "bad-row", "no-list"), 1)],
  [3, trap(pick("post", "post", "query", "rest"), mishap, 0)],
  [1, trap(pick("query"), pick("null-nodes", "null-rollup"), 3)],
  [3, trap(pick("any"), mishap, 15)],
  [3, record({ do: pick("meanwhile"), skip: fc.nat(8), step: fc.oneof(gitHubStep, sessionStep) })],
  [
    7,
    record({
      do: pick("trap-commit"),
      side: pick("adapter", "daemon"),
      skip: fc.nat(12),
      fate: pick("crash-before", "crash-after", "fail"),
      again: seldom,
    }),
  ],
  [2, record({ do: pick("kill-daemon"), daemon: fc.nat(1), downForPolls: fc.nat(2) })],
  [
    4,
    record({
      do: pick("kill-adapter", "kill-adapter", "catalog", "catalog", "heavy-queries", "gh-outage"),
    }),
  ],
  [
    2,
    record({
      do: pick("limit"),
      form: pick("quota", "retry-after", "unannounced"),
      status: pick(undefined, 403, 429),
      minutes: fc.integer({ min: 1, max: 3 }),
    }),
  ],
);

const step = weighted<Step>(
  [220, record({ do: pick("poll") })],
  [380, gitHubStep],
  [180, sessionStep],
  [170, faultStep],
  [30, operatorStep],
  [16, personStep],
  [20, record({ do: pick("webhook"), age: pick(0, 0, 1, 5) })],
  [12, record({ do: pick("run") })],
  [1, record({ do: pick("hours") })],
);

const setUp = record<SetUp>({
  profile: pick("durable", "durable", "durable", "sessions", "core"),
  daemons: pick(1, 1, 1, 2),
  lanes: weighted([9, pick("private", "both")], [1, pick("public")]),
  watched: weighted([7, pick("usual", "all")], [1, pick("no-ci", "none")]),
  senderPolicy: pick("writers", "writers", "allowlist", "open"),
  token: weighted([7, pick("classic")], [1, pick("fine-grained", "contributor")]),
  lastSession: pick("default", "channel", "agent"),
  tightLimits: seldom,
  reruns: seldom,
  forge: weighted([6, pick("github")], [2, pick("bare", "partial")]),
});

const opening = fc.array(bind, { maxLength: 5 });
const story = fc.array(step, { maxLength: MAX_STEPS, size: "max" });
const place = fc.oneof(fc.constant(0), fc.nat(MAX_STEPS));

interface ModelFault {
  fault: (typeof MODEL_FAULTS)[number];
  from: number;
  length: number;
  end: "mended" | "none";
}

/** In one scenario of five the model fails for a stretch of the steps, with a poll at its end. */
const modelFault = weighted<ModelFault | undefined>(
  [4, pick(undefined)],
  [
    1,
    record({
      fault: pick(...MODEL_FAULTS),
      from: place,
      length: fc.nat(MAX_STEPS),
      end: pick("mended", "none"),
    }),
  ],
);

function withModelFault(steps: Step[], chosen: ModelFault | undefined): Step[] {
  if (chosen === undefined) return steps;
  const { fault, from, length, end } = chosen;
  return steps
    .toSpliced(from + length, 0, { do: "poll" }, { do: "model", fault: end })
    .toSpliced(Math.min(from, steps.length), 0, { do: "model", fault });
}

/** In one scenario of six the user goes on to open a session in a terminal. */
const epilogue = weighted<Step[]>(
  [5, fc.constant([])],
  [1, terminalStory(fc.oneof(faultStep, gitHubStep))],
);

/** A few bindings give the events somewhere to go. Then come random steps, with an episode among them. */
export const scenarios: fc.Arbitrary<Scenario> = fc.noBias(
  fc
    .tuple(setUp, opening, story, episode, place, modelFault, epilogue)
    .map(([chosen, binds, steps, scene, index, fault, last]) => ({
      // The public lane is no part of the port that forges share.
      setUp: chosen.forge === "github" ? chosen : { ...chosen, lanes: "private" },
      steps: [...binds, ...withModelFault(steps.toSpliced(index, 0, ...scene), fault), ...last],
    })),
);
