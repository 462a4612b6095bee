import { posix } from "node:path";
import { type Clock, SECOND_MS } from "@homeward/base";
import { z } from "zod";
import { type Answer, success } from "../../pulls/forge/answer.ts";
import type { Probe, Subject } from "../../pulls/forge/observation.ts";
import { timeShape } from "../../pulls/forge/time.ts";
import { fingerprintOf, judge, readStatuses, type Status } from "./ci.ts";
import type { Client } from "./client.ts";
import { readComments, readReviewList } from "./feedback.ts";
import { type Pull, readPull, subjectOf } from "./pulls.ts";

/** Gitea's check for conflicts takes a few seconds, in which a pull request reads unmergeable. */
export const CONFLICT_DOUBT_MS = 20 * SECOND_MS;

/** `updated_at` names a second, and is stamped before the change is stored. */
const UPDATE_DOUBT_MS = 3 * SECOND_MS;

const commitShape = z.object({ commit: z.object({ committer: z.object({ date: timeShape }) }) });

const branchShape = z.object({
  effective_branch_protection_name: z.string().default(""),
  required_approvals: z.number(),
  enable_status_check: z.boolean(),
  status_check_contexts: z.array(z.string()).nullish(),
});

/** What earlier probes of an open pull request found at its present head. */
interface Earlier {
  head: string;
  headCommittedAtMs: number | undefined;
  unmergeable: { base: string; sinceMs: number } | undefined;
  /** The latest time at which a comment was written or edited. */
  commentedAtMs: number;
}

const ruleShape = z.object({ block_on_outdated_branch: z.boolean() });

type MergeState = Pick<Probe, "mergeAllowed" | "approved" | "behind">;

/**
 * Each pull request is read by itself. The repository's list would be fewer requests, but only this
 * read makes Gitea check an idle pull request for conflicts.
 */
export function createProbe(
  client: Client,
  clock: Clock,
  withMergeState: boolean,
): (subject: Subject) => Promise<Answer<Probe>> {
  const earlier = new Map<string, Earlier>();

  async function recall({ nodeId, repository }: Subject, head: string): Promise<Earlier> {
    const known = earlier.get(nodeId);
    if (known?.head === head) return known;
    const path = `/repos/${repository}/git/commits/${head}?stat=false&files=false`;
    const commit = await client.get(path, commitShape);
    const headCommittedAtMs = commit.ok ? commit.value.commit.committer.date : undefined;
    const found = { head, headCommittedAtMs, unmergeable: undefined, commentedAtMs: 0 };
    earlier.set(nodeId, found);
    return found;
  }

  /** `mergeable: false` means a conflict, a draft, or a check that is not over. */
  function isConflicting({ mergeable, draft, base }: Pull, known: Earlier): boolean | undefined {
    if (mergeable || draft) {
      known.unmergeable = undefined;
      return mergeable ? false : undefined;
    }
    if (known.unmergeable?.base !== base.sha) {
      known.unmergeable = { base: base.sha, sinceMs: clock.now() };
    }
    return clock.now() - known.unmergeable.sinceMs >= CONFLICT_DOUBT_MS || undefined;
  }

  return async (watched) => {
    const askedAtMs = clock.now();
    const answer = await readPull(client, watched);
    if (!answer.ok) return answer;
    const pull = answer.value;
    const subject = subjectOf(pull);
    const head = pull.head.sha;
    const mark = (atMs: number): string =>
      client.timeAt(askedAtMs) >= atMs + UPDATE_DOUBT_MS ? `${atMs}` : `${atMs} at ${askedAtMs}`;
    const words = mark(pull.updated_at);
    const probe: Probe = {
      subject,
      state: pull.merged ? "merged" : pull.state,
      closedAtMs: pull.state === "closed" ? (pull.closed_at ?? undefined) : undefined,
      updatedAtMs: pull.updated_at,
      head,
      headCommittedAtMs: undefined,
      baseBranch: pull.base.ref,
      conflicting: undefined,
      mergeAllowed: undefined,
      approved: false,
      rollup: undefined,
      fingerprints: { comments: words, reviews: words, checks: undefined },
    };
    if (probe.state !== "open") {
      earlier.delete(subject.nodeId);
      return success(probe);
    }

    const known = await recall(subject, head);
    probe.headCommittedAtMs = known.headCommittedAtMs;
    probe.conflicting = isConflicting(pull, known);
    // An edit moves nothing but its own comment's time.
    const comments = await readComments(client, subject, known.commentedAtMs);
    for (const { edit, createdAtMs } of comments.ok ? comments.value : []) {
      known.commentedAtMs = Math.max(known.commentedAtMs, edit?.atMs ?? createdAtMs);
    }
    probe.updatedAtMs = Math.max(pull.updated_at, known.commentedAtMs);
    probe.fingerprints.comments = mark(probe.updatedAtMs);
    const statuses = await readStatuses(client, subject.repository, head);
    // No fingerprint matches this one, so the checks are asked for and their refusal is shown.
    probe.fingerprints.checks = statuses.ok ? fingerprintOf(statuses.value) : statuses.message;
    if (!statuses.ok) return success(probe);
    probe.rollup = judge(client, head, statuses.value).verdict;
    return success({
      ...probe,
      ...(withMergeState && (await readMergeState(client, pull, statuses.value))),
    });
  };
}

/** Gitea does not say whether it would merge, so the base branch's rules are applied here. */
async function readMergeState(
  client: Client,
  pull: Pull,
  statuses: Status[],
): Promise<MergeState | undefined> {
  if (!pull.mergeable) return { mergeAllowed: false, approved: false };
  const subject = subjectOf(pull);
  const path = `/repos/${subject.repository}/branches/${encodeURIComponent(pull.base.ref)}`;
  const branch = await client.get(path, branchShape);
  const reviews = await readReviewList(client, subject);
  if (!branch.ok || !reviews.ok) return undefined;

  // Anyone who can read can approve, but only those who count for the branch are `official`.
  const counted = reviews.value.filter(({ official, dismissed }) => official && !dismissed);
  const approvals = counted.filter(({ state }) => state === "APPROVED").length;
  const { required_approvals, enable_status_check, status_check_contexts } = branch.value;
  const required = enable_status_check ? (status_check_contexts ?? []) : [];
  const behind = await isBehind(client, pull, branch.value.effective_branch_protection_name);
  return {
    behind,
    approved: approvals > 0,
    mergeAllowed:
      !behind &&
      approvals >= required_approvals &&
      counted.every(({ state }) => state !== "REQUEST_CHANGES") &&
      required.every((glob) => statuses.some(({ context }) => matchesGlob(context, glob))),
  };
}

/** Only a repository's admin may read the rule that says whether this stops the merge. */
async function isBehind(client: Client, pull: Pull, rule: string): Promise<boolean | undefined> {
  if (rule === "" || pull.merge_base === pull.base.sha) return false;
  const path = `/repos/${pull.base.repo.full_name}/branch_protections/${encodeURIComponent(rule)}`;
  const answer = await client.get(path, ruleShape);
  return answer.ok ? answer.value.block_on_outdated_branch : undefined;
}

/** In Gitea's patterns a `*` crosses slashes, which in a path's it does not. */
function matchesGlob(context: string, glob: string): boolean {
  const flatten = (text: string): string => text.replaceAll("/", "\u2215");
  return context === glob || posix.matchesGlob(flatten(context), flatten(glob));
}
