import type { Said } from "../event-content.ts";
import type { Part } from "./fence.ts";
import { MAX_COMMENT_CODE_POINTS, quote, who } from "./quote.ts";
import { describeReview } from "./review.ts";

const DEEDS: Record<Exclude<Said["kind"], "review">, string> = {
  comment: "commented",
  opened: "opened it with this description",
  review_requested: "asked for your review. Its description",
  assigned: "assigned it to you. Its description",
};

export function describeSaid(said: Said): Part[] {
  if (said.kind === "review") return describeReview(said.review);
  const { author, body, url } = said.comment;
  return [
    "",
    `${who(author)} ${DEEDS[said.kind]}: ${url}`,
    ...(body === "" ? [] : quote(body, MAX_COMMENT_CODE_POINTS, url)),
  ];
}
