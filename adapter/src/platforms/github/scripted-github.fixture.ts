import { silentLog } from "@homeward/base";
import { createTestClock } from "@homeward/testkit/clock.fixture.ts";
import { createGitHub } from "./forge.ts";

export const TOKEN = "ghp_secret";
export const START_MS = createTestClock().now();

interface Sent {
  url: string;
  headers: Headers;
  variables: Record<string, unknown> & { ids: string[] };
}

/** For answers that the stub, which behaves well, never gives. */
export function scriptedGitHub(answer: (sent: Sent) => Response | Promise<Response>) {
  const requests: Sent[] = [];
  const held = new Map<string, number>();
  const clock = createTestClock();

  const api = createGitHub({
    baseUrl: "https://api.github.com",
    token: TOKEN,
    log: silentLog,
    waits: { until: (scope) => held.get(scope), hold: (scope, ms) => void held.set(scope, ms) },
    clock,
    async fetch(url, init) {
      const { variables } = JSON.parse((init?.body as string) ?? "{}");
      const sent = { url: String(url), headers: new Headers(init?.headers), variables };
      requests.push(sent);
      return answer(sent);
    },
  });

  const probe = (ids: string[]) =>
    Promise.all(api.probe(ids.map((nodeId) => ({ nodeId }) as never)));

  return { api: { ...api, probe }, requests, clock };
}

export function probeNode(id: string, fields: object = {}) {
  return {
    __typename: "PullRequest",
    id,
    number: 7,
    url: "https://github.com/acme/widgets/pull/7",
    title: "Cache the parser",
    createdAt: "2025-12-01T00:00:00Z",
    updatedAt: "2025-12-01T00:00:00Z",
    author: { __typename: "User", login: "author" },
    repository: { nameWithOwner: "acme/widgets" },
    state: "OPEN",
    closedAt: null,
    isDraft: false,
    headRefOid: "head",
    baseRefName: "main",
    mergeable: "MERGEABLE",
    mergeStateStatus: "CLEAN",
    reviewDecision: null,
    headRef: null,
    comments: { totalCount: 0, nodes: [] },
    reviews: { totalCount: 0, nodes: [] },
    statusCheckRollup: null,
    counts: null,
    ...fields,
  };
}
