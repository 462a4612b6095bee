import type { Part } from "../../core/fence.ts";
import type { Said } from "../event-content.ts";
import { MAX_COMMENT_CODE_POINTS, quote, who } from "./quote.ts";
import { describeReview } from "./review.ts";

const DEEDS: Record<Exclude<Said["kind"], "review">, string> = {
  comment: "commented",
  opened: "opened it",
  review_requested: "asked for your review",
  assigned: "assigned it to you",
};

/** A request quotes the description, which is not the requester's but the subject's author's. */
export function describeSaid(said: Said, hearsSubjectAuthor: boolean): Part[] {
  if (said.kind === "review") return describeReview(said.review, hearsSubjectAuthor);
  const { author, body, url } = said.comment;
  const lead = ["", `${who(author)} ${DEEDS[said.kind]}: ${url}`];
  if (body === "") return lead;
  const quoted = quote(body, MAX_COMMENT_CODE_POINTS, url);
  if (said.kind === "comment") return [...lead, ...quoted];
  if (hearsSubjectAuthor) return [...lead, "Description:", ...quoted];
  return [...lead, "The sender policy withholds the description."];
}
