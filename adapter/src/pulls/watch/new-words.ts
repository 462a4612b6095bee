import { hash } from "node:crypto";
import type { Comment, InlineComment, Review } from "../forge/observation.ts";
import { isSince } from "../forge/time.ts";
import type { Said } from "../kinds/comment.ts";
import { everyComment, forgeIdOf, wordsOf } from "../kinds/comment.ts";
import { readable } from "../kinds/markdown.ts";
import { saysNothing } from "../kinds/review.ts";
import { isStatusRewrite } from "../kinds/status-note.ts";

/** A block of code, which means nothing in pieces, or else a line. */
const PASSAGE = /^ *(`{3,}(?!`)|~{3,}(?!~)).*\n[\s\S]*?^ *\1.*$|^.*\S.*$/gm;

/** What is known of a pull request's conversation. */
export interface Memory {
  /** All that is stored of it, whether it was heard or not. */
  stored(): Said[];
  /** What is older is not news, unless an edit has changed it since. */
  watchedSinceMs: number;
  /** What is no newer than this may have been told, and then removed by retention. */
  forgottenMs: number;
}

/** Turns what a forge lists into what to store: each edit that brings new words is said by itself. */
export function newWords(listed: Said[], memory: Memory): Said[] {
  const { watchedSinceMs, forgottenMs } = memory;
  const isEdited = listed.flatMap(everyComment).some(({ edit }) => edit);
  const stored = isEdited ? memory.stored().flatMap(everyComment) : [];
  const versions = Map.groupBy(stored, forgeIdOf);

  function split(said: Said): Said[] {
    const { createdAtMs, nodeId } = wordsOf(said);
    const isOld = !isSince(createdAtMs, watchedSinceMs);
    // Another person's edit is kept apart even at first sight, so that it is gated by itself.
    const apart = everyComment(said).filter(
      ({ edit, author, nodeId }) =>
        edit && (isOld || versions.has(nodeId) || edit.by.login !== author.login),
    );
    const edits = apart.flatMap((comment) => {
      const earlier = versions.get(comment.nodeId) ?? [];
      const isForgotten = earlier.length === 0 && createdAtMs <= forgottenMs;
      const isNews = !isForgotten && isSince(comment.edit?.atMs ?? 0, watchedSinceMs);
      return (isNews && editOf(said, comment, earlier)) || [];
    });
    const isStored = stored.some((comment) => comment.nodeId === nodeId);
    const original = isStored ? said : without(said, apart);
    if (original && !isOld) return [original, ...edits];
    // The first takes the forge's own id, under which the public lane would store the same words.
    return edits.map((edit, index) => (index === 0 && !isStored ? withId(edit, nodeId) : edit));
  }

  const all = listed.flatMap(split).sort((a, b) => wordsOf(a).createdAtMs - wordsOf(b).createdAtMs);
  return noteNewThreads(all, versions);
}

/** Undefined if the edit shows a reader nothing that an earlier version did not. */
function editOf(said: Said, comment: Comment, earlier: Comment[]): Said | undefined {
  const { atMs = 0, by = comment.author } = comment.edit ?? {};
  const known = earlier.map(({ body }) => readable(body)).join("\n");
  const told = new Set(earlier.flatMap(({ body }) => passagesOf(body)).map(plain));
  const body = passagesOf(comment.body)
    .filter((passage) => !told.has(plain(passage)))
    .join("\n");
  if (
    body === "" ||
    (by.isBot && known !== "" && isStatusRewrite(body, readable(comment.body), known))
  )
    return undefined;

  const nodeId = `${comment.nodeId} ${hash("sha256", body).slice(0, 20)}`;
  const edited = { ...comment, nodeId, body, createdAtMs: atMs, isEdit: true };
  if (said.kind !== "review") return { kind: said.kind, comment: edited };
  const review: Review = { ...edited, verdict: "commented", comments: [] };
  return {
    kind: "review",
    review:
      comment === said.review
        ? review
        : { ...review, body: "", comments: [edited as InlineComment] },
  };
}

function withId(said: Said, nodeId: string): Said {
  return said.kind === "review"
    ? { ...said, review: { ...said.review, nodeId } }
    : { ...said, comment: { ...said.comment, nodeId } };
}

function without(said: Said, apart: Comment[]): Said | undefined {
  if (apart.length === 0) return said;
  if (said.kind !== "review") return undefined;
  const review = {
    ...said.review,
    ...(apart.includes(said.review) && { body: "", edit: undefined }),
    comments: said.review.comments.filter((comment) => !apart.includes(comment)),
  };
  return saysNothing(review) ? undefined : { kind: "review", review };
}

function noteNewThreads(all: Said[], stored: Map<unknown, Comment[]>): Said[] {
  const inline = all.flatMap((said) => (said.kind === "review" ? said.review.comments : []));
  const openers = inline.filter(
    ({ answers, isEdit, nodeId }) => answers.length === 0 && !isEdit && !stored.has(nodeId),
  );
  const opened = new Set(openers.map(({ threadId }) => threadId));
  return all.map((said) => {
    if (said.kind !== "review") return said;
    const comments = said.review.comments.map((comment) =>
      opened.has(comment.threadId) ? { ...comment, cameWithThread: true } : comment,
    );
    return { kind: "review", review: { ...said.review, comments } };
  });
}

function passagesOf(body: string): string[] {
  return readable(body).match(PASSAGE) ?? [];
}

/** Spacing, and the tick in a task's box, are no words. */
function plain(passage: string): string {
  return passage
    .replace(/^\s*([-*+]) \[[ x]\]/i, "$1")
    .replace(/\s+/g, " ")
    .trim();
}
