import type { GitHubChannelParts } from "../channel-parts.ts";
import type { Said } from "../event-content.ts";
import type { InboxEvent } from "../inbox/event.ts";
import type { InlineComment, Review, Subject } from "../observation.ts";
import type { Path } from "./gate.ts";
import { conclude } from "./outcomes.ts";

/**
 * Takes out of each review its resolved threads, and what refused senders said in the others.
 * A review with nothing left is superseded, and is not among the events returned.
 */
export async function trimReviews(
  parts: GitHubChannelParts,
  subject: Subject,
  events: InboxEvent<Said>[],
  path: Path,
): Promise<InboxEvent<Said>[]> {
  const trimmed: InboxEvent<Said>[] = [];
  for (const event of events) {
    if (event.content.kind !== "review") {
      trimmed.push(event);
      continue;
    }
    const comments: InlineComment[] = [];
    for (const comment of await unresolvedComments(parts, event.content.review)) {
      comments.push(await withholdRefused(parts, subject, comment, path));
    }
    const review = { ...event.content.review, comments };
    if (saysNothing(review)) conclude(parts, [event], { reason: "thread_resolved" });
    else trimmed.push({ ...event, content: { kind: "review", review } });
  }
  return trimmed;
}

async function unresolvedComments(
  { api }: GitHubChannelParts,
  { comments }: Review,
): Promise<InlineComment[]> {
  const threadIds = [...new Set(comments.flatMap(({ threadId }) => threadId ?? []))];
  const answer = threadIds.length > 0 ? await api.resolvedThreads(threadIds) : undefined;
  // If GitHub cannot say, a resolved thread costs less than feedback that comes late.
  const resolved = new Set(answer?.ok ? answer.value : []);
  return comments.filter(({ threadId }) => !resolved.has(threadId ?? ""));
}

async function withholdRefused(
  { gate }: GitHubChannelParts,
  subject: Subject,
  comment: InlineComment,
  path: Path,
): Promise<InlineComment> {
  const answers: InlineComment["answers"] = [];
  for (const { author, body } of comment.answers) {
    const isHeard = (await gate.hear(author, subject, path)) === "allowed";
    answers.push({ author, body: isHeard ? body : "" });
  }
  return { ...comment, answers };
}

function saysNothing({ verdict, body, comments }: Review): boolean {
  return verdict === "commented" && body.trim() === "" && comments.length === 0;
}
