import { sign } from "@octokit/webhooks-methods";
import type { Commit, Repository, Subject } from "./model.ts";
import { identify, type State, type Webhook } from "./state.ts";

export function announce(
  state: State,
  event: string,
  repository: Repository,
  fields: object,
): void {
  const payload = {
    ...fields,
    repository: {
      id: repository.id,
      node_id: repository.nodeId,
      full_name: repository.fullName,
      html_url: `${state.addresses.webUrl}/${repository.fullName}`,
    },
  };
  state.webhooks.push({ id: identify(state, "delivery").nodeId, event, payload });
}

/** The `pull_requests` of a check event, which leaves out those that come from a fork. */
export function pullsAt(repository: Repository, commit: Commit): object[] {
  const isAtCommit = (subject: Subject): boolean =>
    subject.type === "PullRequest" &&
    subject.head === commit &&
    subject.headRepository === repository;
  return [...repository.subjects.values()]
    .filter(isAtCommit)
    .map(({ id, number }) => ({ id, number, head: { sha: commit.oid } }));
}

/** The request that GitHub would send. When, whether and how often is up to the caller. */
export async function signWebhook(
  webhook: Webhook,
  receiver: { url: string; secret: string },
): Promise<Request> {
  const body = JSON.stringify(webhook.payload);
  const headers = {
    "content-type": "application/json",
    "x-github-event": webhook.event,
    "x-github-delivery": webhook.id,
    "x-hub-signature-256": await sign(receiver.secret, body),
  };
  return new Request(receiver.url, { method: "POST", headers, body });
}
