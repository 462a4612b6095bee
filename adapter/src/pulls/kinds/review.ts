import { counted } from "@homeward/base";
import type { Part } from "../../channels/untrusted-text.ts";
import type { InlineComment, Review } from "../forge/observation.ts";
import { editLead, privacyOf, quote, who } from "./quote.ts";

const MAX_HUNK_LINES = 30;
const BRIEF_HUNK_LENGTH = 120;
const LATEST_ANSWERS_SHOWN = 4;

const SUGGESTION = /^\s*(`{3,}|~{3,})suggestion/m;

export const VERDICTS: Record<Review["verdict"], string> = {
  approved: "approved",
  changes_requested: "changes requested",
  commented: "commented",
  dismissed: "since dismissed",
};

/** GitHub wraps a reply, or an inline comment sent by itself, in a review that says nothing. */
export function isLoneComment({ verdict, body, comments }: Review): boolean {
  return verdict === "commented" && body === "" && comments.length === 1;
}

/** On GitLab every verdict is: a review's words come before it, each as a comment of its own. */
export function isBareVerdict({ verdict, body, comments }: Review): boolean {
  return verdict !== "commented" && body === "" && comments.length === 0;
}

export function saysNothing({ verdict, body, comments }: Review): boolean {
  return verdict === "commented" && body.trim() === "" && comments.length === 0;
}

/** A file's name and its code are the words of the pull request's author, not the reviewer's. */
export function describeReview(review: Review, showCode: boolean): Part[] {
  const { author, verdict, body, url, comments } = review;
  if (isLoneComment(review))
    return comments.flatMap((comment) => describeInline(comment, "", showCode));

  if (review.isEdit) return ["", `${editLead(review)}: ${url}`, quote(body)];
  return [
    "",
    `Review by ${who(author)}, ${VERDICTS[verdict]}: ${url}`,
    ...(body === "" ? [] : [quote(body)]),
    ...comments.flatMap((comment, index) =>
      describeInline(comment, ` ${index + 1} of ${comments.length}`, showCode),
    ),
  ];
}

function describeInline(comment: InlineComment, place: string, showCode: boolean): Part[] {
  const { author, body, url, path, replyToId } = comment;
  const suggests = SUGGESTION.test(body) ? ", with a suggestion to replace those lines" : "";
  const code = showCode ? describeCode(comment) : [withoutCode(comment)];
  return [
    "",
    `${path === "" ? "Reply" : "Inline comment"}${place} by ${who(author)}: ${url}`,
    ...privacyOf(comment),
    `Id to reply to: ${replyToId}`,
    ...(path === "" ? [] : code),
    ...describeThread(comment),
    comment.isEdit
      ? `${editLead(comment)}:`
      : `${who(author)} ${comment.answers.length > 0 ? "replies" : "writes"}${suggests}:`,
    quote(body),
  ];
}

/** A hunk ends at the line that the comment is about, so it is cut from the top. */
function describeCode({ path, line, startLine, diffHunk }: InlineComment): Part[] {
  const lines = startLine === undefined || startLine === line ? line : `${startLine}-${line}`;
  const location = { untrusted: line === undefined ? path : `${path}:${lines}` };
  if (diffHunk === "") return ["File:", location];

  const hunk = diffHunk.split("\n");
  const above = hunk.length - MAX_HUNK_LINES;
  return [
    "File:",
    location,
    "Diff:",
    ...(above > 0 ? [`[Cut: ${counted(above, "earlier line")} of the diff]`] : []),
    {
      untrusted: hunk.slice(-MAX_HUNK_LINES).join("\n"),
      brief: hunk.at(-1)?.slice(0, BRIEF_HUNK_LENGTH),
    },
  ];
}

function withoutCode({ line }: InlineComment): string {
  const place = line === undefined ? "" : `It is on line ${line}. `;
  return `${place}The sender policy withholds the file's name and its diff.`;
}

/** The first comment says what a thread is about, and the latest say where it stands. */
function describeThread({ answers, url }: InlineComment): Part[] {
  const skipped = Math.max(0, answers.length - 1 - LATEST_ANSWERS_SHOWN);
  const describe = ({ author, body }: InlineComment["answers"][number]): Part[] =>
    body === ""
      ? [`Earlier in the thread, ${who(author)} wrote something that the sender policy withholds.`]
      : [`Earlier in the thread, ${who(author)} wrote:`, quote(body)];
  return [
    ...answers.slice(0, 1).flatMap(describe),
    ...(skipped > 0 ? [`[Cut: ${counted(skipped, "more comment")} of the thread at ${url}]`] : []),
    ...answers.slice(1 + skipped).flatMap(describe),
  ];
}
