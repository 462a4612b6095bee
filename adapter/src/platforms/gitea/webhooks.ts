import { z } from "zod";
import type { WebhookFormat, WebhookTarget } from "../../pulls/forge/forge.ts";

const repository = z.object({ full_name: z.string() }).transform(({ full_name }) => full_name);
const numbered = z.object({ number: z.number() });

const pullEvent = z
  .object({ repository, pull_request: numbered })
  .transform(({ repository, pull_request }) => [{ repository, number: pull_request.number }]);

const commentEvent = z
  .object({ repository, issue: numbered, is_pull: z.boolean() })
  .transform(({ repository, issue, is_pull }) =>
    is_pull ? [{ repository, number: issue.number }] : [],
  );

const statusEvent = z.object({ sha: z.string() }).transform(({ sha }) => [{ head: sha }]);

const runEvent = z
  .object({ workflow_run: z.object({ head_sha: z.string() }) })
  .transform(({ workflow_run }) => [{ head: workflow_run.head_sha }]);

/** Forgejo sends Gitea's header too. No event tells of a conflict or of a resolved thread. */
export const GITEA_WEBHOOKS: WebhookFormat = {
  eventHeader: "x-gitea-event",
  targets: new Map<string, z.ZodType<WebhookTarget[]>>([
    ["pull_request", pullEvent],
    ["pull_request_approved", pullEvent],
    ["pull_request_rejected", pullEvent],
    ["pull_request_comment", pullEvent],
    ["issue_comment", commentEvent],
    ["status", statusEvent],
    ["workflow_run", runEvent],
  ]),
};
