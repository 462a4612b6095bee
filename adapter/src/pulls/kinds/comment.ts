import type { Part } from "../../channels/untrusted-text.ts";
import type { Author, Comment, Review } from "../forge/observation.ts";
import { editLead, privacyOf, quote, who } from "./quote.ts";
import { describeReview } from "./review.ts";

/** Something that a person or a bot wrote or asked for. */
export type Said =
  | { kind: "comment"; comment: Comment }
  | { kind: "review"; review: Review }
  /** `comment` holds the subject's own body, with whoever acted as its author. */
  | { kind: "opened" | "review_requested" | "assigned"; comment: Comment };

const ACTIONS: Record<Exclude<Said["kind"], "review">, string> = {
  comment: "commented",
  opened: "opened it",
  review_requested: "asked for your review",
  assigned: "assigned it to you",
};

/** A request quotes the description, which is not the requester's but the subject's author's. */
export function describeSaid(said: Said, hearsSubjectAuthor: boolean): Part[] {
  if (said.kind === "review") return describeReview(said.review, hearsSubjectAuthor);
  const { author, body, url, isEdit } = said.comment;
  const action = isEdit ? editLead(said.comment) : `${who(author)} ${ACTIONS[said.kind]}`;
  const lead = ["", `${action}: ${url}`, ...privacyOf(said.comment)];
  if (body === "") return lead;
  const quoted = quote(body);
  if (said.kind === "comment" || isEdit) return [...lead, quoted];
  if (hearsSubjectAuthor) return [...lead, "Description:", quoted];
  return [...lead, "The sender policy withholds the description."];
}

export function summarizeSaid(said: Said): string {
  if (said.kind === "review_requested") return "Review requested";
  if (said.kind === "assigned") return "Assigned";
  if (said.kind !== "review") return said.comment.body;
  const { verdict, body, comments } = said.review;
  return body.trim() || comments[0]?.body || verdict.replace("_", " ");
}

/** The comment or review that carries the author, the time and the link. */
export function wordsOf(said: Said): Comment {
  return said.kind === "review" ? said.review : said.comment;
}

/** A stored edit has a hash of its words after that id. */
export function forgeIdOf({ nodeId }: Comment): string {
  return nodeId.replace(/ .*/, "");
}

/** Whoever last had a hand in it. */
export function speakerOf(said: Said): Author {
  const { author, edit } = wordsOf(said);
  return edit?.by ?? author;
}

export function everyComment(said: Said): Comment[] {
  return said.kind === "review" ? [said.review, ...said.review.comments] : [said.comment];
}
