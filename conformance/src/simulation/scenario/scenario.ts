import type { LesserForge } from "../../world/index.ts";

/** A scenario is plain data, crash points and orderings included, so that it shrinks and replays. */
export interface Scenario {
  setUp: SetUp;
  steps: Step[];
}

export interface SetUp {
  /** How much of the contract the adapter finds. The rest of the daemon is hidden from it. */
  profile: "durable" | "sessions" | "core";
  daemons: 1 | 2;
  lanes: "private" | "both" | "public";
  watched: "all" | "usual" | "no-ci" | "none";
  senderPolicy: "writers" | "allowlist" | "open";
  /** A `contributor` cannot push, and so cannot read anyone's permission. */
  token: "classic" | "fine-grained" | "contributor";
  /** What made the last session. */
  lastSession: "default" | "channel" | "agent";
  /** Low limits on automatic wakes and on live sessions. */
  tightLimits: boolean;
  /** Failed jobs are run again once, before they wake anyone. */
  reruns?: boolean;
  /** The adapter's pipeline finds all of GitHub's abilities, or only a lesser forge's. */
  forge?: "github" | LesserForge;
}

export const USUAL_SET_UP: Required<SetUp> = {
  profile: "durable",
  daemons: 1,
  lanes: "private",
  watched: "usual",
  senderPolicy: "writers",
  token: "classic",
  lastSession: "default",
  tightLimits: false,
  reruns: false,
  forge: "github",
};

export const PULLS = 3;
export const SESSIONS = 4;

/** `helper[bot]` is in `allowedBots`. `maintainer` is the token's own login. */
export type Login = "reviewer" | "outsider" | "helper[bot]" | "spam[bot]" | "maintainer" | "ghost";

/** How the turn that carries some words will go. `ask`: it needs a permission before it replies. */
export type Turn = "reply" | "long-reply" | "no-reply" | "fail" | "exit" | "ask";

export interface Speech {
  author: Login;
  /** Mentions the token's login or, from that login, starts with `/agent`. */
  addressed: boolean;
  turn: Turn;
}

export type CheckChange =
  | "fail"
  | "pass"
  | "start"
  | "new-run-passes"
  | "break"
  | "status-fails"
  | "another-fails"
  | "another-times-out"
  | "another-passes";

/** Subjects are numbered from 0: the pull requests, and then one issue. */
export type GitHubStep =
  | ({ do: "comment"; subject: number } & Speech)
  | ({ do: "review"; pull: number; inline: number; draft: boolean } & Speech)
  | ({ do: "reply"; pull: number } & Speech)
  | { do: "check"; pull: number; change: CheckChange }
  /** By its author unless given. */
  | { do: "edit"; pull: number; by?: Login | undefined }
  /** It joins the merge queue or, once in it, leaves for this reason. */
  | { do: "queue"; pull: number; reason: "failed_checks" | "merge_conflict" | "manual" }
  | { do: "flood" | "submit" | "resolve"; pull: number }
  | { do: "push" | "push-back" | "conflict" | "close" | "merge"; pull: number }
  | { do: "rename" | "access" | "move-base" };

export type TerminalAct =
  | ("open-claude" | "open-codex" | "quit" | "clear" | "kill")
  | ("type" | "slow-down" | "answer" | "esc" | "model-error")
  | ("lose-offer" | "wake-limit");

/** The last two print the pull request's link too, and do not make it the session's. */
export type GhCall = "creates" | "views" | "finds-it-exists";

export type SessionStep =
  | { do: "gh"; session: number; pull: number; call: GhCall }
  | { do: "terminal"; session: number; act: TerminalAct }
  | { do: "bind" | "unbind" | "agent-comment" | "agent-push"; session: number; pull: number }
  | { do: "type" | "hold" | "fill" | "release" | "sleep" | "archive" | "delete"; session: number };

/** `permit` answers the oldest request that waits. `switch` leaves `main`, or returns to it. */
export type PersonStep = { do: "permit"; answer: "allow" | "refuse" } | { do: "switch" };

export type OperatorStep = { do: "pause" | "resume"; pull: number } | { do: "replay" | "allow" };

type DaemonRoute = "snapshot" | "prompt" | "resume" | "detach" | "settle" | "turn" | "create";
type GitHubRoute = "query" | "rest" | "post";
export type Route = DaemonRoute | GitHubRoute | "other";

/** What can befall any request. */
type Mishap =
  | "request-lost"
  | "response-lost"
  | "request-delayed"
  | "response-delayed"
  | "adapter-dies-before"
  | "adapter-dies-after"
  | "server-error"
  | "server-error-after"
  | "garbled";

type DaemonMishap = "daemon-dies-before" | "daemon-dies-after" | "throttled" | "refused";
type SnapshotMishap = "partial" | "empty-partial" | "bad-row" | "no-list";
type QueryMishap = "null-nodes" | "null-rollup";
export type Effect = Mishap | DaemonMishap | SnapshotMishap | QueryMishap;

/** A trap lets `skip` of its requests or commits pass, and then springs `times` times. */
export type FaultStep =
  | { do: "trap"; route: Route | "any"; skip: number; times: number; effect: Effect }
  | { do: "meanwhile"; skip: number; step: GitHubStep | SessionStep }
  | {
      do: "trap-commit";
      side: "adapter" | "daemon";
      skip: number;
      fate: "fail" | "crash-before" | "crash-after";
      /** The next life dies at its first commit too. */
      again: boolean;
    }
  | { do: "kill-daemon"; daemon: number; downForPolls: number }
  | {
      do: "limit";
      form: "quota" | "retry-after" | "unannounced";
      status?: 403 | 429;
      minutes: number;
    }
  | { do: "kill-adapter" | "catalog" | "heavy-queries" | "gh-outage" };

type TimeStep = { do: "poll" | "hours" | "run" } | { do: "webhook"; age: number };

export const MODEL_FAULTS = [
  "usage_limit",
  "outage",
  "login",
  "no_output",
  "refusal",
  "lost_history",
] as const;

/** A fault lasts until the next such step. `mended` is also a person's part: logging in, or beginning afresh. */
export type ModelStep = { do: "model"; fault: (typeof MODEL_FAULTS)[number] | "none" | "mended" };

export type Step =
  ModelStep | GitHubStep | SessionStep | PersonStep | OperatorStep | FaultStep | TimeStep;
