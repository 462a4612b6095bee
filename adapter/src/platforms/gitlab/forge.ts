import { type Clock, hostOf } from "@homeward/base";
import { watchesMergeState } from "../../pulls/config.ts";
import { type Answer, success } from "../../pulls/forge/answer.ts";
import type { Forge, ForgeWords } from "../../pulls/forge/forge.ts";
import type { Comment, Subject } from "../../pulls/forge/observation.ts";
import { isSince } from "../../pulls/forge/time.ts";
import { everyComment, type Said } from "../../pulls/kinds/comment.ts";
import type { Client } from "./client.ts";
import type { GitLabConfig } from "./config.ts";
import { readEjection } from "./ejection.ts";
import { explainFailure } from "./jobs.ts";
import { readCanWrite, readWriters } from "./members.ts";
import { createNotesReader, type ReadNotes, resolvedAmong, saidIn } from "./notes.ts";
import { readChecks } from "./pipelines.ts";
import { createProbe } from "./probe.ts";
import { createFindPulls, mergeRequestRoute } from "./subjects.ts";
import { GITLAB_WEBHOOKS } from "./webhooks.ts";

export const GITLAB_WORDS: ForgeWords = {
  name: "GitLab",
  nameOf: ({ type, repository, number }) =>
    type === "pull" ? `merge request ${repository}!${number}` : `issue ${repository}#${number}`,
  checksUrl: ({ url }) => `${url}/pipelines`,
  howToReply: (subject) =>
    `A reply in a thread is a POST to ${mergeRequestRoute(subject)}/discussions/ID/notes.`,
};

/** The public lane reads notes as well, within the same ration. */
export type GitLab = Forge & { readNotes: ReadNotes };

export function createGitLab(
  client: Client,
  clock: Clock,
  { prWatchEvents }: Pick<GitLabConfig, "prWatchEvents">,
): GitLab {
  const withMergeState = watchesMergeState({ prWatchEvents });
  const withConflicts = withMergeState || prWatchEvents.includes("merge_conflict");
  const probe = createProbe(client, clock, { withConflicts, withMergeState });
  const readNotes = createNotesReader(client, clock);
  /** Each probe gives a look its own `subject`, so comments, reviews and an ejection share one read. */
  const notesOfLook = new WeakMap<Subject, ReturnType<ReadNotes>>();

  function notesOf(subject: Subject): ReturnType<ReadNotes> {
    const notes = notesOfLook.get(subject) ?? readNotes(subject);
    notesOfLook.set(subject, notes);
    return notes;
  }

  async function saidSince(subject: Subject, sinceMs: number): Promise<Answer<Said[]>> {
    const notes = await notesOf(subject);
    if (!notes.ok) return notes;
    const isNew = ({ edit, createdAtMs }: Comment): boolean =>
      isSince(edit?.atMs ?? createdAtMs, sinceMs);
    return success(saidIn(subject, notes.value).filter((said) => everyComment(said).some(isNew)));
  }

  return {
    ...GITLAB_WORDS,
    readNotes,
    host: hostOf(new URL(client.root).origin),
    webhooks: GITLAB_WEBHOOKS,
    timeAt: client.timeAt,
    limits: client.limits,
    async signIn(): Promise<Answer<string>> {
      const user = await client.user();
      // A project's or a group's token is like an app: the agent posts under another name.
      return user.ok ? success(user.value.username + (user.value.bot ? "[bot]" : "")) : user;
    },
    findPulls: createFindPulls(client),
    probe,
    async comments(subject, sinceMs): ReturnType<Forge["comments"]> {
      const all = await saidSince(subject, sinceMs);
      return all.ok
        ? success(all.value.flatMap((one) => (one.kind === "review" ? [] : one.comment)))
        : all;
    },
    async reviews(subject, sinceMs): ReturnType<Forge["reviews"]> {
      const all = await saidSince(subject, sinceMs);
      return all.ok
        ? success(all.value.flatMap((one) => (one.kind === "review" ? one.review : [])))
        : all;
    },
    async ejection(subject): ReturnType<typeof readEjection> {
      const notes = await notesOf(subject);
      return notes.ok ? readEjection(client, subject, notes.value) : notes;
    },
    async resolvedThreads(subject, threadIds): Promise<Answer<string[]>> {
      const notes = await readNotes(subject);
      return notes.ok ? success(resolvedAmong(notes.value, threadIds)) : notes;
    },
    checks: (subject) => readChecks(client, subject),
    explainFailure: (subject, checks) => explainFailure(client, subject, checks),
    // One job at a time: a pipeline's retry would also start the jobs that someone cancelled.
    rerun: (_, jobRoute) => client.post(`${jobRoute}/retry`),
    writers: (repository) => readWriters(client, repository),
    canWrite: (repository, login) => readCanWrite(client, repository, login),
  };
}
