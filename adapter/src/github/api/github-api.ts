import type { Answer, GitHubApi } from "../observation.ts";
import { createChecksReader } from "./ci/checks.ts";
import { explainFailure } from "./ci/explain-failure.ts";
import { sweep } from "./ci/sweep.ts";
import { readComments } from "./comments.ts";
import { createHttp, type Http, type HttpOptions } from "./http.ts";
import { probe } from "./probe.ts";
import { readResolvedThreads } from "./review-threads.ts";
import { readReviews } from "./reviews.ts";
import { findPulls } from "./subjects.ts";
import { readCanWrite, readViewer } from "./users.ts";

/** The public lane makes requests of its own through `http`, under the same rate limits. */
export type GitHubClient = GitHubApi & { http: Http };

interface GitHubApiOptions extends HttpOptions {
  /** Without it, a probe never says that a merge is allowed. */
  withMergeState?: boolean;
}

export function createGitHubApi(options: GitHubApiOptions): GitHubClient {
  const { fetch, clock, withMergeState = true } = options;
  const http = createHttp(options);
  const readChecks = createChecksReader(http);
  let viewer: Answer<string> | undefined;

  return {
    http,
    async viewer(): Promise<Answer<string>> {
      if (!viewer?.ok) viewer = await readViewer(http);
      return viewer;
    },
    findPulls: (names) => findPulls(http, names),
    probe: (nodeIds) => probe(http, nodeIds, withMergeState),
    comments: ({ nodeId }, sinceMs) => readComments(http, nodeId, sinceMs),
    reviews: ({ nodeId }, sinceMs, isKnown) => readReviews(http, nodeId, sinceMs, isKnown),
    checks: (subject) => readChecks(subject, "head"),
    sweep: (nodeIds) => sweep(http, nodeIds, clock.now()),
    explainFailure: (subject, checks) =>
      explainFailure({ http, fetch, clock, readChecks }, subject, checks),
    resolvedThreads: (threadIds) => readResolvedThreads(http, threadIds),
    canWrite: (repository, login) => readCanWrite(http, repository, login),
    quotas: http.limits.quotas,
    isInReserve: http.limits.isInReserve,
    isRejected: http.isRejected,
    limitedUntilMs: http.limits.limitedUntilMs,
  };
}
