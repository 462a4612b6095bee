import * as fc from "fast-check";
import { type Effect, PULLS, type Route, SESSIONS, type Step } from "./scenario.ts";

// Some defects need six or eight particular steps in a row, which single steps almost never line up.
// An episode is such a run. It only sets the scene: the invariants judge it like any other steps.

/** What fast-check chooses for an episode. */
interface Cast {
  pull: number;
  session: number;
  /** Picks one of the episode's variants. */
  dice: number;
}

/** Every episode's number of variants divides this. */
const DICE_SIDES = 12;

const poll: Step = { do: "poll" };

const UNCLEAR = ["response-lost", "request-delayed", "server-error-after", "garbled"] as const;

function oneOf<const Value>({ dice }: Cast, values: readonly Value[]): Value {
  return values[dice % values.length] as Value;
}

/** The session is the most recently active follower. */
function follow({ session, pull }: Cast): Step[] {
  return [
    { do: "bind", session, pull },
    { do: "type", session },
  ];
}

function another(cast: Cast): Cast {
  return { ...cast, session: (cast.session + 1) % SESSIONS };
}

function comment(subject: number): Extract<Step, { do: "comment" }> {
  return { do: "comment", subject, author: "reviewer", addressed: true, turn: "reply" };
}

function failCheck(pull: number): Step {
  return { do: "check", pull, change: "fail" };
}

function hold({ session }: Cast): Step {
  return { do: "hold", session };
}

function trap(route: Route, effect: Effect, skip: number = 0, times: number = 1): Step {
  return { do: "trap", route, effect, skip, times };
}

function unclearSendThenBetterTarget(cast: Cast): Step[] {
  // A late request lands only in a session that is still live.
  const unclear = [hold(cast), comment(cast.pull), trap("prompt", oneOf(cast, UNCLEAR)), poll];
  return [...follow(cast), ...unclear, ...follow(another(cast)), poll];
}

function troubleAtAdmission(cast: Cast): Step[] {
  const fate = oneOf(cast, ["fail", "fail", "crash-before", "crash-after"]);
  const fault: Step = { do: "trap-commit", side: "daemon", skip: 0, fate, again: false };
  return [...follow(cast), hold(cast), comment(cast.pull), fault, poll];
}

function turnLeftInQueue(cast: Cast): Step[] {
  const ending = oneOf<Step>(cast, [
    { do: "archive", session: cast.session },
    { do: "kill-daemon", daemon: 0, downForPolls: 0 },
  ]);
  return [...follow(cast), hold(cast), comment(cast.pull), poll, ending];
}

function sessionKeepsRefusing(cast: Cast): Step[] {
  const obstacle = oneOf<Step>(cast, [
    { do: "fill", session: cast.session },
    trap("prompt", "throttled", 0, 3),
    trap("prompt", "throttled", 1, 3),
  ]);
  return [...follow(cast), obstacle, comment(cast.pull), poll, poll, poll];
}

function conflictComesBack(cast: Cast): Step[] {
  const toggle: Step = { do: "conflict", pull: cast.pull };
  // GitHub knows whether it can merge only when it is asked for the second time.
  const between = oneOf<Step[]>(cast, [[toggle, poll, poll, toggle], [{ do: "move-base" }]]);
  return [...follow(cast), toggle, poll, poll, ...between, poll];
}

function alertGoesStale(cast: Cast): Step[] {
  const { pull, session } = cast;
  const cure = oneOf<Step>(cast, [
    { do: "check", pull, change: "pass" },
    { do: "push", pull },
  ]);
  return [...follow(cast), hold(cast), failCheck(pull), poll, cure, { do: "release", session }];
}

function firstOfTwoAlertsFails(cast: Cast): Step[] {
  const { pull } = cast;
  const fault = trap("prompt", oneOf(cast, ["refused", "refused", "throttled"]));
  return [...follow(cast), poll, { do: "push", pull }, failCheck(pull), fault, poll];
}

function oneOfTwoSessionsIsBusy(cast: Cast): Step[] {
  const other = { ...another(cast), pull: (cast.pull + 1) % PULLS };
  const failures = [failCheck(cast.pull), failCheck(other.pull)];
  return [...follow(cast), ...follow(other), hold(cast), ...failures];
}

function detailsCannotBeRead(cast: Cast): Step[] {
  const fault = trap("query", "server-error", oneOf(cast, [1, 1, 2, 3]));
  return [...follow(cast), poll, comment(cast.pull), fault, poll];
}

function snapshotFailsUnderMention(cast: Cast): Step[] {
  const effect = oneOf(cast, ["empty-partial", "bad-row", "partial", "server-error"]);
  return [...follow(cast), poll, comment(cast.pull), trap("snapshot", effect, 0, 3), poll];
}

function unclearPublicReply(cast: Cast): Step[] {
  const effect = oneOf(cast, ["response-lost", "adapter-dies-after", "request-delayed"]);
  return [comment(PULLS), trap("post", effect), poll, poll];
}

function writerAnswersOutsider(cast: Cast): Step[] {
  const words = { pull: cast.pull, addressed: false, turn: "reply" } as const;
  return [
    ...follow(cast),
    { do: "review", author: "outsider", inline: 1, draft: false, ...words },
    { do: "reply", author: "reviewer", ...words },
  ];
}

function eventDiesAndIsReplayed(cast: Cast): Step[] {
  const { pull, session } = cast;
  const refusals = [comment(pull), trap("prompt", "refused", 0, 3), poll, poll, poll];
  const lostWithItsSession: Step[] = [
    comment(pull),
    trap("prompt", "response-lost"),
    poll,
    { do: "delete", session },
  ];
  const forgotten: Step[] = [
    comment(pull),
    trap("turn", "request-lost"),
    poll,
    { do: "delete", session },
  ];
  const outwaited: Step[] = [{ do: "fill", session }, comment(pull), { do: "hours" }];
  // Four hours of polls cost as much as four whole scenarios.
  const death =
    cast.dice === DICE_SIDES - 1
      ? outwaited
      : oneOf(cast, [refusals, lostWithItsSession, forgotten]);
  return [...follow(cast), ...death, { do: "replay" }];
}

function newsOutrunsDelivery(cast: Cast): Step[] {
  const { pull, session } = cast;
  const words = { pull, author: "reviewer", addressed: false, turn: "reply" } as const;
  const news = oneOf<Step[]>(cast, [
    [
      { do: "review", inline: 1, draft: false, ...words },
      { do: "resolve", pull },
    ],
    [poll, { do: "agent-push", session, pull }],
    [failCheck(pull), poll, { do: "check", pull, change: "pass" }],
  ]);
  return [...follow(cast), ...news];
}

function slowerJobFails(cast: Cast): Step[] {
  const { pull } = cast;
  const change = oneOf(cast, ["another-fails", "another-times-out"]);
  const meanwhile = oneOf<Step[]>(cast, [[], [hold(cast)], [trap("rest", "adapter-dies-after")]]);
  return [
    ...follow(cast),
    ...meanwhile,
    failCheck(pull),
    poll,
    { do: "check", pull, change },
    poll,
  ];
}

function queueEjects(cast: Cast): Step[] {
  const reason = oneOf(cast, ["failed_checks", "failed_checks", "merge_conflict"]);
  const queue: Step = { do: "queue", pull: cast.pull, reason };
  return [...follow(cast), poll, queue, ...oneOf<Step[]>(cast, [[], [poll]]), queue, poll];
}

function commentIsEdited(cast: Cast): Step[] {
  const edit: Step = { do: "edit", pull: cast.pull, by: oneOf(cast, [undefined, "outsider"]) };
  return [...follow(cast), comment(cast.pull), ...oneOf<Step[]>(cast, [[], [poll], [poll]]), edit];
}

function ciRecovers(cast: Cast): Step[] {
  const { pull } = cast;
  const pass: Step = { do: "check", pull, change: "pass" };
  const telling = oneOf<Step[]>(cast, [
    [poll, pass],
    [poll, { do: "push", pull }, pass],
    [trap("prompt", "response-lost"), poll, pass],
    [poll, pass, trap("query", "server-error", 1)],
  ]);
  return [...follow(cast), failCheck(pull), ...telling, poll, poll];
}

function becomesReady(cast: Cast): Step[] {
  const { pull } = cast;
  const pass: Step = { do: "check", pull, change: "pass" };
  const approval: Step = {
    ...{ do: "review", pull, inline: 0, draft: false },
    ...{ author: "reviewer", addressed: false, turn: "reply" },
  };
  const news = oneOf<Step[]>(cast, [[pass], [approval], [pass, poll, { do: "push", pull }, pass]]);
  return [...follow(cast), poll, ...news, poll];
}

function agentAsks(cast: Cast): Step[] {
  const other = { ...another(cast), pull: (cast.pull + 1) % PULLS };
  const asking = (subject: number): Step => ({ ...comment(subject), turn: "ask" });
  const then = oneOf<Step[]>(cast, [
    [{ do: "permit", answer: "refuse" }],
    [{ do: "kill-daemon", daemon: 0, downForPolls: 0 }],
    [...follow(other), asking(other.pull), poll, { do: "permit", answer: "allow" }],
    [hold(another(other)), ...follow(other), comment(other.pull), poll],
  ]);
  return [...follow(cast), asking(cast.pull), poll, ...then];
}

function userTakesCheckout(cast: Cast): Step[] {
  const away: Step = { do: "switch" };
  const then = oneOf<Step[]>(cast, [
    [away],
    [{ do: "type", session: cast.session }],
    [{ do: "kill-daemon", daemon: 0, downForPolls: 0 }, poll],
  ]);
  return [...follow(cast), away, comment(cast.pull), poll, ...then];
}

function agentOpensPull(cast: Cast): Step[] {
  const { session, pull } = cast;
  const create: Step = { do: "gh", session, pull, call: "creates" };
  const opening = oneOf<Step[]>(cast, [
    [create],
    [{ do: "gh-outage" }, create, { do: "kill-daemon", daemon: 0, downForPolls: 0 }],
    [{ do: "bind", session, pull }, { do: "unbind", session, pull }, create],
  ]);
  return [...opening, comment(pull), poll];
}

const EPISODES = [
  ciRecovers,
  becomesReady,
  agentAsks,
  userTakesCheckout,
  agentOpensPull,
  slowerJobFails,
  queueEjects,
  commentIsEdited,
  writerAnswersOutsider,
  unclearPublicReply,
  unclearSendThenBetterTarget,
  troubleAtAdmission,
  turnLeftInQueue,
  sessionKeepsRefusing,
  conflictComesBack,
  alertGoesStale,
  firstOfTwoAlertsFails,
  oneOfTwoSessionsIsBusy,
  detailsCannotBeRead,
  snapshotFailsUnderMention,
  eventDiesAndIsReplayed,
  newsOutrunsDelivery,
];

const cast = fc.record({
  pull: fc.nat(PULLS - 1),
  session: fc.nat(SESSIONS - 1),
  dice: fc.nat(DICE_SIDES - 1),
});

/** Shrinks to no steps at all, where the failure does not need them. */
export const episode: fc.Arbitrary<Step[]> = fc
  .option(fc.tuple(fc.constantFrom(...EPISODES), cast), { freq: 20 })
  .map((chosen) => (chosen === null ? [] : chosen[0](chosen[1])));
