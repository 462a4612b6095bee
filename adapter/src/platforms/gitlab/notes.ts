import { type Clock, SECOND_MS } from "@homeward/base";
import { z } from "zod";
import { createAllowance } from "../../pulls/forge/allowance.ts";
import { type Answer, failure, success } from "../../pulls/forge/answer.ts";
import type { Comment, InlineComment, Review, Subject } from "../../pulls/forge/observation.ts";
import { timeShape } from "../../pulls/forge/time.ts";
import type { Said } from "../../pulls/kinds/comment.ts";
import { askOne } from "./batches.ts";
import type { Client } from "./client.ts";
import { authorShape, idsOf, mergeRequestField, plainId, userShape } from "./subjects.ts";

const MAX_PAGES = 50;
/** Anyone can lengthen a conversation, so the pages after its first are rationed. */
const PAGE_EVERY_MS = 15 * SECOND_MS;

const NOTES = `fragment Notes on NoteConnection {
  pageInfo { hasNextPage endCursor }
  nodes {
    id body system internal resolved createdAt lastEditedAt discussion { id }
    author { username bot } lastEditedBy { username bot }
    position { filePath newLine oldLine }
  }
}`;

/** A verdict leaves nothing but its system note, which is in English whatever the user's language. */
const VERDICTS = new Map<string, Review["verdict"]>([
  ["approved this merge request", "approved"],
  ["requested changes", "changes_requested"],
]);
const UNAPPROVED = "unapproved this merge request";

const lineShape = z.int().nullable();

const noteShape = z.object({
  id: z.string().transform(plainId),
  body: z.string(),
  system: z.boolean(),
  internal: z.boolean().nullable(),
  resolved: z.boolean(),
  createdAt: timeShape,
  /** Resolving a thread can move it, but only an edit has an editor. */
  lastEditedAt: timeShape.nullable(),
  lastEditedBy: userShape.nullable(),
  author: authorShape,
  discussion: z.object({ id: z.string().transform(plainId) }).nullable(),
  position: z.object({ filePath: z.string(), newLine: lineShape, oldLine: lineShape }).nullable(),
});

const pageShape = z.object({
  pageInfo: z.object({ hasNextPage: z.boolean(), endCursor: z.string().nullable() }),
  nodes: z.array(noteShape.nullable()),
});

export type Note = z.output<typeof noteShape>;

/** All of a merge request's notes, the system's too, oldest first. */
export type ReadNotes = (subject: Subject) => Promise<Answer<Note[]>>;

export function createNotesReader(client: Client, clock: Clock): ReadNotes {
  const pages = createAllowance(clock, MAX_PAGES, PAGE_EVERY_MS);
  const shape = z.object({ notes: pageShape }).nullable();

  return async (subject) => {
    if (!pages.has(subject.nodeId)) {
      return failure("limited", "This conversation has had its share of requests for now.");
    }
    const notes: Note[] = [];
    let after: string | null = null;
    for (let page = 1; page <= MAX_PAGES; page++) {
      const selection = `notes(first: 100, after: ${JSON.stringify(after)}) { ...Notes }`;
      const field = mergeRequestField(idsOf(subject).id, selection);
      const answer = await askOne(client, { name: "Notes", fragments: NOTES, shape }, field);
      if (!answer.ok) return answer;
      const { nodes, pageInfo } = answer.value.notes;
      notes.push(...nodes.filter((note) => note !== null));
      if (!pageInfo.hasNextPage) return success(notes.sort(byAge));
      after = pageInfo.endCursor;
      pages.spend(subject.nodeId);
    }
    return failure("failed", `${subject.url} has over ${MAX_PAGES * 100} notes, and is not read.`);
  };
}

function byAge(one: Note, other: Note): number {
  return one.createdAt - other.createdAt || Number(one.id) - Number(other.id);
}

/** The same on every path, so that a note which is also a to-do is one event. */
export function noteKey(noteId: string | number): string {
  return `note-${noteId}`;
}

/** GitLab does not say which notes were submitted together, so each is said by itself. */
export function saidIn(subject: Subject, notes: Note[]): Said[] {
  const written = notes.filter(({ system }) => !system);
  const threads = Map.groupBy(written, threadOf);

  return notes.flatMap((note, index): Said | [] => {
    const comment = toComment(subject, note);
    if (note.system) {
      const verdict = verdictOf(note, () => notes.slice(index + 1));
      return verdict ? asReview(comment, verdict, []) : [];
    }
    const thread = threads.get(threadOf(note)) ?? [];
    const earlier = thread.slice(0, thread.indexOf(note));
    const { position } = thread[0] ?? note;
    if (position === null && earlier.length === 0) return { kind: "comment", comment };
    const inline: InlineComment = {
      ...comment,
      path: position?.filePath ?? "",
      line: position?.newLine ?? position?.oldLine ?? undefined,
      startLine: undefined,
      diffHunk: "",
      threadId: threadOf(note),
      replyToId: threadOf(note),
      answers: earlier
        .filter(({ internal }) => note.internal || !internal)
        .map((one) => ({ author: one.author, body: one.body, edit: editOf(one) })),
    };
    return asReview(comment, "commented", [inline]);
  });
}

export function resolvedAmong(notes: Note[], threadIds: readonly string[]): string[] {
  const resolved = new Set(notes.filter((note) => note.resolved).map(threadOf));
  return threadIds.filter((id) => resolved.has(id));
}

function verdictOf({ body, author }: Note, later: () => Note[]): Review["verdict"] | undefined {
  const verdict = VERDICTS.get(body);
  const takesBack = (note: Note): boolean =>
    note.system && note.body === UNAPPROVED && note.author.login === author.login;
  return verdict === "approved" && later().some(takesBack) ? "dismissed" : verdict;
}

function asReview(comment: Comment, verdict: Review["verdict"], comments: InlineComment[]): Said {
  return { kind: "review", review: { ...comment, body: "", edit: undefined, verdict, comments } };
}

function threadOf({ id, discussion }: Note): string {
  return discussion?.id ?? id;
}

function editOf({ lastEditedAt, lastEditedBy, createdAt }: Note): Comment["edit"] {
  return lastEditedBy ? { atMs: lastEditedAt ?? createdAt, by: lastEditedBy } : undefined;
}

function toComment({ url }: Subject, note: Note): Comment {
  return {
    nodeId: noteKey(note.id),
    // The bare number can be as small as 7, which would turn up in an agent's tool call by chance.
    databaseId: `note_${note.id}`,
    author: note.author,
    body: note.body,
    url: `${url}#note_${note.id}`,
    createdAtMs: note.createdAt,
    edit: editOf(note),
    ...(note.internal && { isInternal: true }),
  };
}
