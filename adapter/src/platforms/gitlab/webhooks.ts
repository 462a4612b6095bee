import { z } from "zod";
import type { WebhookFormat, WebhookTarget } from "../../pulls/forge/forge.ts";
import { nodeIdOf } from "./subjects.ts";

/** A merge request's pipeline runs on such a ref, and for merged results on a commit of its own. */
const MERGE_REQUEST_REF = /^refs\/merge-requests\/(\d+)\//;

const mergeRequest = z
  .object({ id: z.int(), target_project_id: z.int() })
  .transform(({ id, target_project_id: projectId }) => [
    { nodeId: nodeIdOf("pull", { projectId, id }) },
  ]);

const mergeRequestEvent = z
  .object({ object_attributes: mergeRequest })
  .transform((event) => event.object_attributes);

const noteEvent = z
  .object({ merge_request: mergeRequest.nullish() })
  .transform((event) => event.merge_request ?? []);

const pipelineEvent = z
  .object({
    merge_request: mergeRequest.nullish(),
    object_attributes: z.object({ sha: z.string() }),
  })
  .transform((event) => event.merge_request ?? [{ head: event.object_attributes.sha }]);

const jobEvent = z
  .object({
    build_status: z.string(),
    ref: z.string(),
    sha: z.string(),
    repository: z.object({ homepage: z.url() }),
  })
  .transform(({ build_status, ref, sha, repository }): WebhookTarget[] => {
    // Its pipeline's own event tells of all else.
    if (build_status !== "failed") return [];
    const [, iid] = MERGE_REQUEST_REF.exec(ref) ?? [];
    if (iid === undefined) return [{ head: sha }];
    return [{ repository: new URL(repository.homepage).pathname.slice(1), number: Number(iid) }];
  });

/** No event tells that a check for conflicts has ended. */
export const GITLAB_WEBHOOKS: WebhookFormat = {
  eventHeader: "x-gitlab-event",
  secretHeader: "X-Gitlab-Token",
  targets: new Map<string, z.ZodType<WebhookTarget[]>>([
    ["Merge Request Hook", mergeRequestEvent],
    ["Note Hook", noteEvent],
    ["Confidential Note Hook", noteEvent],
    ["Pipeline Hook", pipelineEvent],
    ["Job Hook", jobEvent],
  ]),
};
