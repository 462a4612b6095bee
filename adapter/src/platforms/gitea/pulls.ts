import { z } from "zod";
import { type Answer, failure, isOutOfReach } from "../../pulls/forge/answer.ts";
import type { PrName } from "../../pulls/forge/forge.ts";
import { type Author, GHOST, type Subject } from "../../pulls/forge/observation.ts";
import { timeShape } from "../../pulls/forge/time.ts";
import type { Client } from "./client.ts";

/** Gitea's made-up users: whoever has been deleted, and the token that a workflow runs with. */
const GHOST_ID = -1;
const ACTIONS_ID = -2;

export const authorShape = z
  .object({ id: z.number(), login: z.string() })
  .nullish()
  .transform(
    (user): Author =>
      user && user.id !== GHOST_ID ? { login: user.login, isBot: user.id === ACTIONS_ID } : GHOST,
  );

const repositoryShape = z.object({ id: z.number(), full_name: z.string() });

const pullShape = z.object({
  number: z.number(),
  html_url: z.string(),
  title: z.string(),
  user: authorShape,
  state: z.enum(["open", "closed"]),
  merged: z.boolean(),
  draft: z.boolean().default(false),
  mergeable: z.boolean(),
  merge_base: z.string().default(""),
  head: z.object({ sha: z.string().min(1) }),
  base: z.object({ ref: z.string(), sha: z.string(), repo: repositoryShape }),
  created_at: timeShape,
  updated_at: timeShape,
  closed_at: timeShape.nullish(),
});

export type Pull = z.output<typeof pullShape>;

export function findPull(client: Client, { repository, number }: PrName): Promise<Answer<Pull>> {
  return client.get(`/repos/${repository}/pulls/${number}`, pullShape);
}

/** A renamed repository's old name leads to it only until another repository takes that name. */
export async function readPull(client: Client, subject: Subject): Promise<Answer<Pull>> {
  const named = await findPull(client, subject);
  if (named.ok ? subjectOf(named.value).nodeId === subject.nodeId : !isOutOfReach(named)) {
    return named;
  }
  const [, repositoryId] = subject.nodeId.split("-");
  const now = await client.get(`/repositories/${repositoryId}`, repositoryShape);
  if (!now.ok) return now;
  if (now.value.full_name === subject.repository) {
    return named.ok ? failure("failed", `${subject.repository} is being renamed.`) : named;
  }
  return findPull(client, { repository: now.value.full_name, number: subject.number });
}

export function subjectOf(pull: Pull): Subject {
  return {
    nodeId: `pull-${pull.base.repo.id}-${pull.number}`,
    type: "pull",
    repository: pull.base.repo.full_name,
    number: pull.number,
    url: pull.html_url,
    title: pull.title,
    author: pull.user,
    createdAtMs: pull.created_at,
  };
}
