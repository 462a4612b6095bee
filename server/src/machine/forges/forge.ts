import type { PrAddress, PrLink } from "@homeward/base";
import type { Repository } from "../remote.ts";
import type { Environment } from "../run-program.ts";

type PrState = "open" | "merged" | "closed";

export interface ForgePr {
  number: number;
  url: string;
  state: PrState;
  headBranch: string;
  /** `owner/name` in lower case. Nothing once the fork has been deleted. */
  headRepository: string | undefined;
  createdAt: number | undefined;
  /** The account that asked is its author. Only GitLab is asked this. */
  isOwn?: boolean;
}

export interface LinkedIssue {
  number: number;
  url: string;
  state: "open" | "completed" | "not_planned";
}

export interface PrStatus {
  url: string;
  state: PrState;
  headBranch: string;
  issues: LinkedIssue[];
}

/** Nothing if the PR does not exist or cannot be seen, and an error if that is not known. */
export type StatusAnswer = PrStatus | ForgeError | undefined;

export interface ForgeRepository extends Repository {
  /** The repository that it is a fork of. */
  parent: Repository | undefined;
  defaultBranch: string | undefined;
}

/** What is left of an account's requests. */
export interface Quota {
  limit: number;
  remaining: number;
  resetAt: number;
}

export interface NewPr {
  title: string;
  body: string;
  draft: boolean;
  /** A branch, or `owner:branch` for one in a fork. */
  head: string;
}

/** From where a forge is asked. It finds the repository from the directory's remotes. */
export interface Place {
  cwd: string;
  env?: Environment;
}

/** Each call throws a `ForgeError` when its program is missing, signed out or refused. */
export interface Forge {
  kind: PrLink["forge"];
  /** What a message calls it. */
  name: string;
  /** The word between a repository's link and a PR's number. Without it, only `statuses` has links. */
  prPath?: string;
  /** Whether a link was put together from a remote, and has no page. Only its number is of use. */
  isInvented?(url: string): boolean;
  /** The PR that it attributes to the checked-out branch, if it has one. */
  currentPr?(place: Place): Promise<ForgePr | undefined>;
  /** Open PRs from any branch of this name, whichever fork it is in. */
  openPrsFrom(place: Place, branch: string): Promise<ForgePr[]>;
  /** The repository at `url`, or else the one that it takes this directory's PRs to be in. */
  repository(place: Place, url?: string): Promise<ForgeRepository>;
  /** How many PRs one call of `statuses` may be given. */
  statusesAtOnce: number;
  /** In the order asked. */
  statuses(
    place: Place,
    host: string,
    prs: readonly PrAddress[],
    noteQuota?: (quota: Quota) => void,
  ): Promise<StatusAnswer[]>;
  /** Returns the new PR's URL. */
  createPr?(place: Place, pr: NewPr): Promise<string>;
}

export type Gh = Required<Omit<Forge, "isInvented">>;

/** Answers with a forge other than GitHub, if the repository is known to be on it. */
export type FindForge = (
  place: Place,
  repository: Omit<Repository, "url">,
) => Promise<Forge | undefined>;

export class ForgeError extends Error {
  readonly isMissing: boolean;

  constructor(message: string, isMissing = false) {
    super(message);
    this.isMissing = isMissing;
  }
}
