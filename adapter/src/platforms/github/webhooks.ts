import { z } from "zod";
import type { WebhookFormat, WebhookTarget } from "../../pulls/forge/forge.ts";

const repositoryShape = z.object({ full_name: z.string() });

const pullRequestEvent = z
  .object({
    repository: repositoryShape,
    pull_request: z.object({ node_id: z.string(), number: z.number() }),
  })
  .transform(({ repository, pull_request }): WebhookTarget[] => [
    { nodeId: pull_request.node_id, repository: repository.full_name, number: pull_request.number },
  ]);

/** A comment on a pull request arrives as one on an issue, which has a node id of its own. */
const issueCommentEvent = z
  .object({
    repository: repositoryShape,
    issue: z.object({ number: z.number(), pull_request: z.unknown().optional() }),
  })
  .transform(({ repository, issue }): WebhookTarget[] =>
    issue.pull_request ? [{ repository: repository.full_name, number: issue.number }] : [],
  );

/** By commit, because `pull_requests` is empty when the pull request comes from a fork. */
function checkEvent(name: string): z.ZodType<WebhookTarget[]> {
  return z
    .object({ [name]: z.object({ head_sha: z.string() }) })
    .transform((payload) => Object.values(payload).map(({ head_sha }) => ({ head: head_sha })));
}

const statusEvent = z.object({ sha: z.string() }).transform(({ sha }) => [{ head: sha }]);

const targets = new Map<string, z.ZodType<WebhookTarget[]>>([
  ["pull_request", pullRequestEvent],
  ["pull_request_review", pullRequestEvent],
  ["pull_request_review_comment", pullRequestEvent],
  ["pull_request_review_thread", pullRequestEvent],
  ["issue_comment", issueCommentEvent],
  ["check_run", checkEvent("check_run")],
  ["check_suite", checkEvent("check_suite")],
  ["workflow_run", checkEvent("workflow_run")],
  ["workflow_job", checkEvent("workflow_job")],
  ["status", statusEvent],
]);

export const GITHUB_WEBHOOKS: WebhookFormat = { eventHeader: "x-github-event", targets };
