import { describeError, SECOND_MS } from "@homeward/base";
import { createAllowance } from "../../pulls/forge/allowance.ts";
import { type Answer, failure, success } from "../../pulls/forge/answer.ts";
import type { Forge, ForgeWords } from "../../pulls/forge/forge.ts";
import { type App, appTokens } from "./api/app.ts";
import { readComments } from "./api/comments.ts";
import { webHost } from "./api/hosts.ts";
import { createHttp, type Http, type HttpOptions } from "./api/http.ts";
import { restAfterPollMs } from "./api/rate-limits.ts";
import { readResolvedThreads } from "./api/review-threads.ts";
import { readReviews } from "./api/reviews.ts";
import { findPulls } from "./api/subjects.ts";
import { botName, readCanWrite, readViewer, readWriters } from "./api/users.ts";
import { createChecksReader } from "./ci/checks.ts";
import { readEjection } from "./ci/ejection.ts";
import { explainFailure } from "./ci/explain-failure.ts";
import { createProbe, type ProbeOptions } from "./probe.ts";
import { GITHUB_WEBHOOKS } from "./webhooks.ts";

const NO_TOKEN = "There is no GitHub token. Set GITHUB_TOKEN, or useLocalGh: true, and restart.";

/** Anyone can lengthen a conversation, so reading one gets about a twentieth of the hour's quota. */
const PAGES_AT_ONCE = 100;
const PAGE_EVERY_MS = 15 * SECOND_MS;
const HAD_ITS_SHARE = failure(
  "limited",
  "This conversation has had its share of the quota for now.",
);

/** The public lane makes requests of its own through `http`, under the same rate limits. */
export type GitHub = Forge & { http: Http };

interface GitHubOptions extends Omit<HttpOptions, "token">, Partial<ProbeOptions> {
  token: string | undefined;
  app?: App | undefined;
  /** With no token: asked until it gives one that works, so that a login needs no restart. */
  readToken?: (() => Promise<string>) | undefined;
}

export const GITHUB_WORDS: ForgeWords = {
  name: "GitHub",
  checksUrl: ({ url }) => `${url}/checks`,
  howToReply: ({ repository, number }) =>
    `A reply in a thread is a POST to /repos/${repository}/pulls/${number}/comments/ID/replies.`,
};

export function createGitHub(options: GitHubOptions): GitHub {
  const { fetch, clock, app, readToken, withMergeState = true, withChecks = false } = options;
  let token = options.token || undefined;
  let viewer: Answer<string> | undefined;
  const held = async (): Promise<Answer<string>> =>
    token === undefined ? failure("rejected", "There is no token yet.") : success(token);
  const http = createHttp({ ...options, token: app ? appTokens(app, options) : held });
  const probe = createProbe(http, clock, { withMergeState, withChecks });
  const readChecks = createChecksReader(http);
  const pages = createAllowance(clock, PAGES_AT_ONCE, PAGE_EVERY_MS);

  async function signIn(): Promise<Answer<string>> {
    if (!app && !options.token && (token === undefined || http.isRejected())) {
      if (readToken === undefined) return failure("rejected", NO_TOKEN);
      try {
        [token, viewer] = [await readToken(), undefined];
      } catch (error) {
        return failure("rejected", describeError(error));
      }
    }
    if (!viewer?.ok) viewer = await readViewer(http);
    return viewer;
  }

  async function withinShare<Value>(
    nodeId: string,
    read: (http: Http) => Promise<Answer<Value>>,
  ): Promise<Answer<Value>> {
    if (!pages.has(nodeId)) return HAD_ITS_SHARE;
    return read({
      ...http,
      graphql(body: unknown): ReturnType<Http["graphql"]> {
        pages.spend(nodeId);
        return http.graphql(body);
      },
    });
  }

  return {
    ...GITHUB_WORDS,
    ...{ http, signIn, botName },
    host: webHost(options.baseUrl),
    webhooks: GITHUB_WEBHOOKS,
    timeAt: http.timeAt,
    findPulls: (names) => Promise.all(findPulls(http, names)),
    probe: (subjects) => probe(subjects.map(({ nodeId }) => nodeId)),
    comments: ({ nodeId }, sinceMs) =>
      withinShare(nodeId, (via) => readComments(via, nodeId, sinceMs)),
    reviews: ({ nodeId }, sinceMs, isKnown) =>
      withinShare(nodeId, (via) => readReviews(via, nodeId, sinceMs, isKnown)),
    checks: (subject) => readChecks(subject, "head"),
    explainFailure: (subject, checks) =>
      explainFailure({ http, fetch, clock, readChecks }, subject, checks),
    ejection: (subject) => readEjection(http, withChecks ? readChecks : undefined, subject),
    rerun: ({ repository }, runId) =>
      http.rest(`/repos/${repository}/actions/runs/${runId}/rerun-failed-jobs`, { method: "POST" }),
    resolvedThreads: (_, threadIds) => readResolvedThreads(http, threadIds),
    writers: (repository) => readWriters(http, repository),
    canWrite: (repository, login) => readCanWrite(http, repository, login),
    pullsInOneProbe: () => http.batchSizes.of("Probe"),
    restAfterPollMs: (prs) =>
      restAfterPollMs(
        http.limits.quota("graphql"),
        Math.ceil(prs / http.batchSizes.of("Probe")),
        clock.now(),
      ),
    limits: http.limits.status,
  };
}
