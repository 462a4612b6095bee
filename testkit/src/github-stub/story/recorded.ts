import { z } from "zod";
import type { CheckDetails } from "./checks.ts";
import type { StubPull } from "./pull.ts";

const user = z.object({ login: z.string() });
const words = z.object({ user, body: z.string().nullable() });
const conclusion = z
  .enum(["success", "failure", "neutral", "cancelled", "skipped"])
  .or(z.enum(["timed_out", "action_required", "stale", "startup_failure"]))
  .nullable();
const check = z.object({ name: z.string(), conclusion });
const job = check.extend({ workflow_name: z.string().nullish(), steps: z.array(check) });
const inline = words.extend({
  path: z.string(),
  line: z.number().nullish(),
  diff_hunk: z.string(),
});
const verdict = z.enum(["approved", "changes_requested", "commented"]).catch("commented");
const status = z.object({
  context: z.string(),
  state: z.enum(["success", "failure", "error", "pending"]),
});

function putCheck(pull: StubPull, run: z.infer<typeof check>, details: CheckDetails): void {
  if (run.conclusion === null) pull.startCheck(run.name, details);
  else pull.failCheck(run.name, { ...details, conclusion: run.conclusion });
}

const APPLY = {
  issue_comment(pull: StubPull, payload: unknown): void {
    const { comment } = z.object({ comment: words }).parse(payload);
    pull.comment(comment.user.login, comment.body ?? "");
  },
  pull_request_review(pull: StubPull, payload: unknown): void {
    const { review } = z.object({ review: words.extend({ state: verdict }) }).parse(payload);
    pull.review(review.user.login, { verdict: review.state, body: review.body ?? "" });
  },
  pull_request_review_comment(pull: StubPull, payload: unknown): void {
    const { user, body, path, line, diff_hunk } = z
      .object({ comment: inline })
      .parse(payload).comment;
    const comment = { body: body ?? "", path, line: line ?? undefined, diffHunk: diff_hunk };
    pull.review(user.login, { comments: [comment] });
  },
  check_run(pull: StubPull, payload: unknown): void {
    putCheck(pull, z.object({ check_run: check }).parse(payload).check_run, {});
  },
  workflow_job(pull: StubPull, payload: unknown): void {
    const run = z.object({ workflow_job: job }).parse(payload).workflow_job;
    const step = run.steps.find((candidate) => candidate.conclusion === run.conclusion)?.name;
    putCheck(pull, run, { workflow: run.workflow_name ?? undefined, step });
  },
  status(pull: StubPull, payload: unknown): void {
    const { context, state } = status.parse(payload);
    pull.setStatus(context, state);
  },
};

type RecordedEvent = keyof typeof APPLY;

/**
 * Makes what a recorded webhook payload describes happen now, on this pull request and its head.
 * The recordings come from other repositories, and none is of a comment on a pull request.
 */
export function applyRecorded(pull: StubPull, event: RecordedEvent, payload: unknown): void {
  APPLY[event](pull, payload);
}
