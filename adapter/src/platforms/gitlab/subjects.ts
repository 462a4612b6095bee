import { z } from "zod";
import { type Answer, success } from "../../pulls/forge/answer.ts";
import type { PrName } from "../../pulls/forge/forge.ts";
import { type Author, GHOST, type Subject } from "../../pulls/forge/observation.ts";
import { timeShape } from "../../pulls/forge/time.ts";
import { askOne, createBatches } from "./batches.ts";
import { type Client, projectRoute } from "./client.ts";

export const SUBJECT_FIELDS = "id projectId iid webUrl title createdAt author { username bot }";
export const SUBJECT_COMPLEXITY = 9;

/** A subject's link, from its repository on. */
const SUBJECT_PATH = /^\/(.+?)(?:\/-)?\/(?:merge_requests|issues|work_items)\/\d+$/;

export const userShape = z
  .object({ username: z.string(), bot: z.boolean() })
  .transform(({ username, bot }): Author => ({ login: username, isBot: bot }));

export const authorShape = userShape.nullable().transform((user): Author => user ?? GHOST);

export const subjectFields = z.object({
  id: z.string(),
  projectId: z.int(),
  iid: z.string(),
  webUrl: z.url(),
  title: z.string(),
  createdAt: timeShape,
  author: authorShape,
});

interface Ids {
  projectId: number;
  /** Unique on the server among those of its type. */
  id: number | string;
}

/** Both ids outlast a rename or a transfer of the project. */
export function nodeIdOf(type: Subject["type"], { projectId, id }: Ids): string {
  return `${type}-${projectId}-${id}`;
}

export function idsOf({ nodeId }: Subject): Ids {
  const [, projectId, id = ""] = nodeId.split("-");
  return { projectId: Number(projectId), id };
}

/** The last part of an id such as `gid://gitlab/Note/7`, which is the id that REST uses. */
export function plainId(globalId: string): string {
  return globalId.slice(globalId.lastIndexOf("/") + 1);
}

export function repositoryOf(url: string): string {
  return SUBJECT_PATH.exec(new URL(url).pathname)?.[1] ?? "";
}

export function subjectOf(fields: z.output<typeof subjectFields>): Subject {
  const { id, projectId, iid, webUrl: url, title, author, createdAt: createdAtMs } = fields;
  const nodeId = nodeIdOf("pull", { projectId, id: plainId(id) });
  const name = { repository: repositoryOf(url), number: Number(iid) };
  return { nodeId, type: "pull", ...name, url, title, author, createdAtMs };
}

/** The field of a query that asks `selection` of one merge request. */
export function mergeRequestField(id: Ids["id"], selection: string): string {
  return `mergeRequest(id: "gid://gitlab/MergeRequest/${id}") { ${selection} }`;
}

export function mergeRequestRoute(subject: Subject): string {
  return `${projectRoute(idsOf(subject).projectId)}/merge_requests/${subject.number}`;
}

type FindPulls = (names: readonly PrName[]) => Promise<Answer<Subject>[]>;

export function createFindPulls(client: Client): FindPulls {
  const fragments = `fragment Subject on MergeRequest { ${SUBJECT_FIELDS} }`;
  const shape = subjectFields.transform(subjectOf).nullable();
  const inProject = z.object({ mergeRequest: shape }).nullable();
  const askByName = createBatches(client, {
    name: "Find",
    fragments,
    complexity: 2 + SUBJECT_COMPLEXITY,
    shape: inProject.transform((project) => project?.mergeRequest ?? null),
  });

  /** Only REST leads from a project's old path to the project. */
  async function findMoved({ repository, number }: PrName): Promise<Answer<Subject>> {
    const route = `${projectRoute(client.projectPath(repository))}/merge_requests/${number}`;
    const found = await client.get(route, z.object({ id: z.int() }));
    if (!found.ok) return found;
    const field = mergeRequestField(found.value.id, "...Subject");
    return askOne(client, { name: "FindMoved", fragments, shape }, field);
  }

  return async (names) => {
    const fields = names.map(({ repository, number }) => {
      const path = JSON.stringify(client.projectPath(repository));
      return `project(fullPath: ${path}) { mergeRequest(iid: "${number}") { ...Subject } }`;
    });
    const answers: Answer<Subject>[] = [];
    for (const [index, asked] of askByName(fields).entries()) {
      const answer = await asked;
      const isMissing = !answer.ok && answer.cause === "missing";
      answers.push(isMissing ? await findMoved(names[index] as PrName) : answer);
    }
    return answers;
  };
}

/** GraphQL has no time of closing on older servers. */
export async function readClosedAt(
  client: Client,
  subject: Subject,
): Promise<Answer<number | undefined>> {
  const shape = z.object({ closed_at: timeShape.nullish() });
  const answer = await client.get(mergeRequestRoute(subject), shape);
  return answer.ok ? success(answer.value.closed_at ?? undefined) : answer;
}
