import type { PrAddress } from "@homeward/base";
import type { Repository } from "./remote.ts";
import type { Environment } from "./run-program.ts";

type PrState = "open" | "merged" | "closed";

export interface GhPr {
  number: number;
  url: string;
  state: PrState;
  headBranch: string;
  /** `owner/name` in lower case. Nothing once the fork has been deleted. */
  headRepository: string | undefined;
  createdAt: number | undefined;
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

export interface GhRepository extends Repository {
  /** The repository that it is a fork of. */
  parent: Repository | undefined;
  defaultBranch: string | undefined;
}

export interface NewPr {
  title: string;
  body: string;
  draft: boolean;
  /** A branch, or `owner:branch` for one in a fork. */
  head: string;
}

/** Where gh runs. It finds the repository from the directory's remotes. */
export interface GhPlace {
  cwd: string;
  env?: Environment;
}

/** Each call throws a `GhError` when gh is missing, signed out or refused. */
export interface Gh {
  /** The PR that gh attributes to the checked-out branch, if it has one. */
  currentPr(place: GhPlace): Promise<GhPr | undefined>;
  /** Open PRs from any branch of this name, whichever fork it is in. */
  openPrsFrom(place: GhPlace, branch: string): Promise<GhPr[]>;
  /** The repository at `url`, or else the one that gh takes this directory's PRs to be in. */
  repository(place: GhPlace, url?: string): Promise<GhRepository>;
  /** In the order asked. A PR that does not exist, or cannot be seen, has no status. */
  statuses(
    place: GhPlace,
    host: string,
    prs: readonly PrAddress[],
  ): Promise<(PrStatus | undefined)[]>;
  /** Returns the new PR's URL. */
  createPr(place: GhPlace, pr: NewPr): Promise<string>;
}

export class GhError extends Error {
  readonly isMissing: boolean;

  constructor(message: string, isMissing = false) {
    super(message);
    this.isMissing = isMissing;
  }
}
