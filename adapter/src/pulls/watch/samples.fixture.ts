import type { Probe, Subject } from "../forge/observation.ts";

export const BOUND_MS = Date.UTC(2027, 0, 4, 9, 0, 0, 500);

export const subject: Subject = {
  nodeId: "PR_1",
  type: "pull",
  repository: "acme/widgets",
  number: 7,
  url: "https://github.com/acme/widgets/pull/7",
  title: "Retry uploads",
  author: { login: "maintainer", isBot: false },
  createdAtMs: BOUND_MS - 60_000,
};

export function probeOf(change: Partial<Probe> = {}): Probe {
  return {
    subject,
    state: "open",
    closedAtMs: undefined,
    updatedAtMs: undefined,
    head: "a",
    headCommittedAtMs: BOUND_MS - 500,
    baseBranch: "main",
    conflicting: false,
    mergeAllowed: false,
    approved: false,
    rollup: undefined,
    fingerprints: { comments: "", reviews: "", checks: "" },
    ...change,
  };
}
