import type { Schemas } from "@homeward/sdk";
import { type Evidence, failureIn, isEjection, isWatchEvent } from "./model/evidence.ts";
import { saysGone } from "./model/views.ts";
import { fieldOf } from "./play/journal.ts";
import { MODEL_FAULTS } from "./scenario/scenario.ts";

/** Branches that only a coincidence reaches, each known by what it leaves behind. */
const RARE_BRANCHES: Record<string, (evidence: Evidence) => boolean> = {
  "a lost 202 is settled as admitted": ({ calls }) =>
    calls.some(({ heard }) => fieldOf(heard, "outcome") === "admitted"),
  "a key is voided": ({ calls }) =>
    calls.some(({ heard }) => fieldOf(heard, "outcome") === "voided"),
  "a late request meets its voided key": ({ calls }) =>
    calls.some(({ served }) => fieldOf(served, "code") === "idempotency_key_voided"),
  "a repeated key returns its first admission": ({ prompts }) =>
    prompts.some(({ sends }) => sends.filter(({ served }) => served?.status === 202).length > 1),
  "a full queue refuses a prompt": ({ calls }) =>
    calls.some(({ heard }) => fieldOf(heard, "code") === "prompt_queue_full"),
  "too many live sessions refuse a wake": ({ calls }) =>
    calls.some(({ heard }) => fieldOf(heard, "code") === "session_limit_exceeded"),
  "a session answers gone": ({ calls }) => calls.some(saysGone),
  "an event moves on to another session": ({ said, prompts }) =>
    said.some(
      (words) =>
        new Set(
          prompts
            .filter(({ delivers }) => delivers.includes(words))
            .map(({ sessionId }) => sessionId),
        ).size > 1,
    ),
  "a prompt goes out under a partial snapshot": ({ prompts, views }) =>
    prompts.some(
      ({ isPublic, sends }) =>
        !isPublic && views.findLast(({ atMs }) => atMs <= sends[0].sentAtMs)?.isComplete === false,
    ),
  "a turn runs again under a notice": ({ prompts, received }) =>
    prompts.some(({ text }) => received.some((each) => each !== text && each.includes(text))),
  "a transition recurs": ({ events }) => {
    const names = events.filter(isWatchEvent).map(({ kind, number }) => `${kind} ${number}`);
    return new Set(names).size < names.length;
  },
  "a head's later failure is told": ({ events }) => {
    const heads = events
      .filter(({ state }) => state === "delivered")
      .flatMap((event) => failureIn(event)?.head ?? []);
    return new Set(heads).size < heads.length;
  },
  "an edit is told by itself": ({ prompts }) =>
    prompts.some(({ delivers }) => delivers.length === 1 && delivers[0]?.addedTo !== undefined),
  "an ejection is told": ({ prompts, events }) =>
    events.some(isEjection) && prompts.some(({ alert }) => alert?.isEjection),
  "an alert follows a rename": ({ prompts }) =>
    prompts.some(({ alert, text }) => alert && text.includes("new-owner/")),
  "a replayed event is delivered": ({ events }) =>
    events.some(({ generation, state }) => generation > 1 && state === "delivered"),
  "a pull request's comment goes public": ({ prompts, pulls, setUp }) =>
    setUp.lanes === "both" &&
    prompts.some(({ isPublic, subject }) => isPublic && subject < pulls.length),
  "a reply is split": ({ posts }) => posts.some(({ body }) => body.includes("line 699")),
  "an unclear post is found by its marker": ({ calls, events }) =>
    events.some(({ reason }) => reason === "replied") &&
    calls.some(
      ({ route, served, heard }) =>
        route === "post" && served?.status === 201 && heard?.status !== 201,
    ),
  "an event waits out a model's fault, and is delivered": ({ events, unanswered, beforeReplays }) =>
    unanswered.length > 0 &&
    beforeReplays.length === 0 &&
    events.some(({ generation, state }) => generation > 1 && state === "delivered"),
  "an event goes to a session that was bound automatically": ({ prompts, deeds }) =>
    prompts.some(
      ({ isPublic, sessionId, subject, admissions }) =>
        !isPublic &&
        admissions.size > 0 &&
        !deeds.some(
          (deed) => deed.do === "bind" && deed.sessionId === sessionId && deed.subject === subject,
        ),
    ),
  "a session waits for its checkout": ({ calls }) =>
    calls.some(
      ({ route, heard }) =>
        route === "snapshot" &&
        (fieldOf(heard, "bindings") as Schemas["PrBinding"][] | undefined)?.some(({ busyReason }) =>
          busyReason?.includes("switch to it"),
        ),
    ),
  "a full pool keeps an event waiting": ({ whileHeld }) =>
    whileHeld !== undefined &&
    whileHeld.fullDaemons.length > 0 &&
    whileHeld.events.some(({ state }) => state === "waiting"),
  ...Object.fromEntries(
    ["bare", "partial"].map((forge) => [
      `a ${forge} forge's failure is delivered`,
      ({ setUp, events }: Evidence) =>
        setUp.forge === forge &&
        events.some(({ kind, state }) => kind === "ci_failure" && state === "delivered"),
    ]),
  ),
  "a rate limit is met": ({ calls }) => calls.some(({ exchange }) => exchange?.wait !== undefined),
  "a batch times out": ({ calls }) =>
    calls.some(({ served, route }) => route === "query" && served?.status === 502),
  "more than a page of comments is read": ({ events }) => events.length > 100,
};

const MISHAPS = [
  ...["request-lost", "response-lost", "request-delayed", "response-delayed", "garbled"],
  ...["adapter-dies-before", "adapter-dies-after", "server-error", "server-error-after"],
];
const DAEMON_FAULTS = [
  ...["daemon-dies-before", "daemon-dies-after", "throttled", "refused"],
  ...["partial", "empty-partial", "bad-row", "no-list"],
];
const COMMIT_FAULTS = ["commit fail", "commit crash-before", "commit crash-after"];

/** Every mark that a full run must reach, by group. */
const MARKS = {
  story: [
    ...["comment", "flood", "edit", "review", "submit", "reply", "resolve"],
    ...["agent-comment", "agent-push", "rename", "access"],
    ...["push", "push-back", "check", "conflict", "move-base", "close", "merge", "queue"],
    ...["bind", "unbind", "type", "hold", "fill", "release", "sleep", "archive", "delete"],
    ...["pause", "resume", "replay", "allow", "webhook", "hours", "run"],
    ...["terminal", "gh", "switch", "permit allow", "permit refuse"],
  ],
  fault: [
    ...[...MISHAPS, ...DAEMON_FAULTS, ...COMMIT_FAULTS].map((fault) => `daemon ${fault}`),
    ...[...MISHAPS, "null-nodes", "null-rollup"].map((fault) => `GitHub ${fault}`),
    ...COMMIT_FAULTS.map((fault) => `adapter ${fault}`),
    ...["quota", "retry-after", "unannounced"].map((form) => `GitHub sets a rate limit: ${form}`),
    ...MODEL_FAULTS.map((fault) => `model ${fault}`),
    ...["GitHub's heavy queries time out", "a workspace becomes unreadable", "gh is down"],
    ...["the adapter is killed", "a daemon is killed", "a change in the middle of a poll"],
  ],
  event: [
    ...["comment", "review", "ci_failure", "ci_passed", "merge_conflict", "ready_to_merge"],
    ...["head_change", "state_change"],
  ],
  outcome: [
    ...["admitted", "turn_ended", "unconfirmed", "no_reply", "replied", "no_follower"],
    ...["sender_refused", "bot_not_allowed", "own_comment", "own_login"],
    ...["cleared", "head_gone", "head_known", "pr_closed", "thread_resolved"],
    ...["rerun", "rerun_unconfirmed"],
    ...["attempts_exhausted", "waited_too_long", "unsettled"],
    ...["turn_failed", "turn_cancelled", "reply_failed"],
    ...["paused", "sender_unapproved", "agent_logged_out", "session_lost"],
  ],
  rare: [
    ...Object.keys(RARE_BRANCHES),
    "a fault during recovery",
    "a webhook causes a look",
    "a parked turn is answered",
  ],
};

export const ALL_MARKS = Object.entries(MARKS).flatMap(([group, names]) =>
  names.map((name) => `${group}: ${name}`),
);

/** The marks that one scenario reached. */
export function marksOf(evidence: Evidence): string[] {
  const events = [...evidence.beforeReplays.flatMap((before) => before.events), ...evidence.events];
  const rare = Object.entries(RARE_BRANCHES).filter(([, isReached]) => isReached(evidence));
  const marks = [
    ...evidence.marks,
    ...events.flatMap(({ kind, reason }) => [`event: ${kind}`, `outcome: ${reason}`]),
    ...rare.map(([name]) => `rare: ${name}`),
  ];
  return [...new Set(marks)];
}
