import { batchSize, composePublic } from "../../../pulls/deliver/prompts.ts";
import type { PublicLane } from "../../../pulls/deliver/to-public.ts";
import type { Subject } from "../../../pulls/forge/observation.ts";
import type { InboxEvent } from "../../../pulls/inbox/event.ts";
import { type Said, wordsOf } from "../../../pulls/kinds/comment.ts";
import { GITHUB_WORDS } from "../forge.ts";
import { withoutMention } from "./addressed.ts";

type Input = Parameters<PublicLane["compose"]>[0];
type Composed = ReturnType<PublicLane["compose"]>;

/** Turns one thread's events into messages for its session, in their order. */
export function composeMessages(
  { subject, showTitle, viewer, events }: Input,
  { batching }: { batching: boolean },
): Composed {
  const composed: Composed = [];
  let rest = events;
  for (let first = rest[0]; first !== undefined; first = rest[0]) {
    const batch = rest.slice(0, batching ? nextBatchSize(rest) : 1);
    rest = rest.slice(batch.length);
    const said = batch.map(({ content }) => content);
    const { author, body, createdAtMs } = wordsOf(first.content);
    const { nodeId, repository, number } = subject;
    const reactTo = reactionTarget(first.content, subject);
    const isOneComment = said.length === 1 && first.content.kind === "comment";
    composed.push({
      events: batch,
      message: {
        // A replay is a new wish, and must run however old its comment is.
        sentAtMs: first.generation > 1 ? first.queuedMs : createdAtMs,
        thread: nodeId,
        address: JSON.stringify({
          subjectId: nodeId,
          repository,
          number,
          reactTo,
        } satisfies Address),
        sender: { id: author.login.toLowerCase(), name: author.login },
        prompt: composePublic(GITHUB_WORDS, {
          subject,
          showTitle,
          viewer,
          said,
          isRepeat: first.generation > 1,
        }),
        ...(isOneComment ? { typed: withoutMention(body, viewer) } : {}),
      },
    });
  }
  return composed;
}

function nextBatchSize(events: readonly InboxEvent<Said>[]): number {
  const firstSingle = events.findIndex(({ publicLane }) => publicLane !== "batch");
  const run = firstSingle === -1 ? events : events.slice(0, firstSingle);
  return batchSize(run.map(({ content }) => content));
}

function reactionTarget(said: Said, subject: Subject): string {
  if (said.kind === "review") return (said.review.comments[0] ?? said.review).nodeId;
  return said.kind === "comment" ? said.comment.nodeId : subject.nodeId;
}

/** Where a reply goes, and which comment shows the reaction meanwhile. */
interface Address {
  subjectId: string;
  repository: string;
  number: number;
  reactTo: string;
}

export function readAddress(text: string): Address {
  return JSON.parse(text) as Address;
}
