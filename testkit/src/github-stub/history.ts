import type { CiVerdict } from "./ci.ts";
import type { Comment, Pull, Review, Subject } from "./model.ts";

export type Resource = "core" | "graphql";

/** Something that was done on GitHub, by the story or through the API. */
export type Happening = { atMs: number } & (
  | { kind: "opened"; subject: Subject }
  | { kind: "commented"; comment: Comment; throughApi: boolean }
  | { kind: "reviewed"; review: Review }
  | { kind: "pushed"; pull: Pull; head: string }
  | { kind: "checks-changed"; head: string; verdict: CiVerdict; failed: string[] }
  | { kind: "mergeability-changed"; pull: Pull; conflicting: boolean }
  | { kind: "dequeued"; pull: Pull; head: string; reason: string }
  | { kind: "state-changed"; subject: Subject; state: Subject["state"] }
  | { kind: "marked-read"; subject: Subject | undefined }
);

/** One fact that an answer gave away, whichever query asked for it. */
export type Sighting =
  | { fact: "state"; pull: Pull; state: Pull["state"] }
  | { fact: "head"; pull: Pull; head: string }
  | { fact: "conflict"; pull: Pull; conflicting: boolean }
  /** The rollup says where to look, unless a workflow never started. The checks prove it. */
  | { fact: "rollup" | "checks"; head: string; verdict: CiVerdict }
  | { fact: "words"; words: Comment | Review };

export interface Exchange {
  atMs: number;
  method: string;
  path: string;
  /** `logs` is the host that job logs redirect to. */
  resource: Resource | "logs";
  /** A GraphQL operation's name. */
  operation?: string;
  variables?: unknown;
  headers: Headers;
  /** Absent when the connection broke. */
  status?: number;
  /** Points or requests charged to the hourly quota. */
  cost: number;
  /** The end of the wait that this answer asked for, and what it covers. */
  wait?: { untilMs: number; resource: Resource | "all" };
  shown: Sighting[];
}
