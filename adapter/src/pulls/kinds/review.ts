import type { Part } from "../../channels/untrusted-text.ts";
import type { InlineComment, Review } from "../forge/observation.ts";
import { count, lengthOf, MAX_COMMENT_CODE_POINTS, quote, who } from "./quote.ts";

/** With the links that may follow, this keeps any review inside a daemon's 1 MiB body. */
const MAX_QUOTED_LENGTH = 150_000;
const MAX_COMMENTS_NAMED = 1000;
const MAX_HUNK_LINES = 30;
const MAX_HUNK_CODE_POINTS = 3000;
const MAX_PATH_CODE_POINTS = 500;
const MAX_ANSWER_CODE_POINTS = 1500;
const LATEST_ANSWERS_SHOWN = 4;

const SUGGESTION = /^\s*(`{3,}|~{3,})suggestion/m;

const VERDICTS: Record<Review["verdict"], string> = {
  approved: "approved",
  changes_requested: "changes requested",
  commented: "commented",
  dismissed: "since dismissed",
};

/** GitHub wraps a reply, or an inline comment sent by itself, in a review that says nothing. */
export function isLoneComment({ verdict, body, comments }: Review): boolean {
  return verdict === "commented" && body === "" && comments.length === 1;
}

/** A file's name and its code are the words of the pull request's author, not the reviewer's. */
export function describeReview(review: Review, showCode: boolean): Part[] {
  const { author, verdict, body, url, comments } = review;
  if (isLoneComment(review))
    return comments.flatMap((comment) => describeInline(comment, "", showCode));

  const parts: Part[] = ["", `Review by ${who(author)}, ${VERDICTS[verdict]}: ${url}`];
  if (body !== "") parts.push(...quote(body, MAX_COMMENT_CODE_POINTS, url));
  let length = 0;
  comments.slice(0, MAX_COMMENTS_NAMED).forEach((comment, index) => {
    const place = ` ${index + 1} of ${comments.length}`;
    const described = describeInline(comment, place, showCode);
    length += lengthOf(described);
    if (length <= MAX_QUOTED_LENGTH) parts.push(...described);
    else parts.push(`[Cut: no room for inline comment${place}. Read it at ${comment.url}]`);
  });
  const unnamed = comments.length - MAX_COMMENTS_NAMED;
  if (unnamed > 0) parts.push(`[Cut: ${count(unnamed, "more inline comment")} at ${url}]`);
  return parts;
}

function describeInline(comment: InlineComment, place: string, showCode: boolean): Part[] {
  const { author, body, url, replyToId } = comment;
  const suggests = SUGGESTION.test(body) ? ", with a suggestion to replace those lines" : "";
  return [
    "",
    `Inline comment${place} by ${who(author)}: ${url}`,
    `Id to reply to: ${replyToId}`,
    ...(showCode ? describeCode(comment) : [withoutCode(comment)]),
    ...describeThread(comment),
    `${who(author)} ${comment.answers.length > 0 ? "replies" : "writes"}${suggests}:`,
    ...quote(body, MAX_COMMENT_CODE_POINTS, url),
  ];
}

/** A hunk ends at the line that the comment is about, so it is cut from the top. */
function describeCode({ path, line, startLine, diffHunk, url }: InlineComment): Part[] {
  const lines = startLine === undefined || startLine === line ? line : `${startLine}-${line}`;
  const location = quote(line === undefined ? path : `${path}:${lines}`, MAX_PATH_CODE_POINTS, url);
  if (diffHunk === "") return ["File:", ...location];

  const hunk = diffHunk.split("\n");
  const above = hunk.length - MAX_HUNK_LINES;
  return [
    "File:",
    ...location,
    "Diff:",
    ...(above > 0 ? [`[Cut: ${count(above, "earlier line")} of the diff]`] : []),
    ...quote(hunk.slice(-MAX_HUNK_LINES).join("\n"), MAX_HUNK_CODE_POINTS, url),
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
      : [
          `Earlier in the thread, ${who(author)} wrote:`,
          ...quote(body, MAX_ANSWER_CODE_POINTS, url),
        ];
  return [
    ...answers.slice(0, 1).flatMap(describe),
    ...(skipped > 0 ? [`[Cut: ${count(skipped, "more comment")} of the thread at ${url}]`] : []),
    ...answers.slice(1 + skipped).flatMap(describe),
  ];
}
