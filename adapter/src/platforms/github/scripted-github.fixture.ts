import { silentLog } from "@homeward/base";
import { createGitHub } from "./forge.ts";

export const TOKEN = "ghp_secret";
export const START_MS = Date.UTC(2026, 0, 1);

interface Sent {
  url: string;
  headers: Headers;
  variables: Record<string, unknown> & { ids: string[] };
}

/** For answers that the stub, which behaves well, never gives. */
export function scriptedGitHub(answer: (sent: Sent) => Response | Promise<Response>) {
  const requests: Sent[] = [];
  const timers = new Set<{ atMs: number; run: () => void }>();
  const held = new Map<string, number>();
  let nowMs = START_MS;

  const api = createGitHub({
    baseUrl: "https://api.github.com",
    token: TOKEN,
    log: silentLog,
    waits: { until: (scope) => held.get(scope), hold: (scope, ms) => void held.set(scope, ms) },
    clock: {
      now: () => nowMs,
      after(delayMs, run) {
        const timer = { atMs: nowMs + delayMs, run };
        timers.add(timer);
        return () => timers.delete(timer);
      },
    },
    async fetch(url, init) {
      const { variables } = JSON.parse((init?.body as string) ?? "{}");
      const sent = { url: String(url), headers: new Headers(init?.headers), variables };
      requests.push(sent);
      return answer(sent);
    },
  });

  const probe = (ids: string[]) =>
    Promise.all(api.probe(ids.map((nodeId) => ({ nodeId }) as never)));

  function pass(delayMs: number) {
    nowMs += delayMs;
    for (const timer of timers) if (timer.atMs <= nowMs) timer.run();
  }
  return { api: { ...api, probe }, requests, pass };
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
