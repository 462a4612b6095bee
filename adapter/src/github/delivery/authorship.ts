import { isoTime, MINUTE_MS } from "@homeward/base";
import type { DaemonLink } from "../../bindings/daemon-link.ts";
import type { GitHubChannelParts } from "../channel-parts.ts";
import { everyComment, type Said, wordsOf } from "../event-content.ts";
import type { InboxEvent } from "../inbox/event.ts";
import { addressesAgent } from "./wake-count.ts";

/** A tool call such as a development server never ends, and must not hold a person's words back. */
const MAX_DOUBT_MS = 10 * MINUTE_MS;
/** The contract's limit on ids and texts, and a length at which they stay under its 1 MiB. */
const MAX_CLUES = 200;
const MAX_CLUE_LENGTH = 800;

/** What one daemon says of a comment under our own login. */
export type Testimony = "agent" | "nobody" | "pending" | "unreachable" | "cannot_tell";

type Authorship = "person" | "own_comment" | "own_login" | "authorship_unclear" | "unreachable";

interface Testimonies {
  /** From the daemon of the session that would receive it. */
  target: Testimony;
  others: Testimony[];
}

/** The user and their agent often share one login. This says which of them wrote a comment. */
export function judgeAuthorship(
  { target, others }: Testimonies,
  comment: { addressesAgent: boolean; waitedMs: number },
): Authorship {
  const all = [target, ...others];
  if (all.includes("agent")) return "own_comment";
  if (target === "unreachable") return "unreachable";
  if (comment.addressesAgent) return "person";
  if (target === "cannot_tell") return "own_login";
  const isInDoubt = all.includes("pending") || all.includes("unreachable");
  return isInDoubt && comment.waitedMs < MAX_DOUBT_MS ? "authorship_unclear" : "person";
}

export async function askAuthorship(
  { followers, context }: GitHubChannelParts,
  event: InboxEvent<Said>,
  target: DaemonLink,
): Promise<Authorship> {
  const others = followers.daemons.filter((daemon) => daemon !== target);
  const testimonies = {
    target: await testify(target, event.content),
    others: await Promise.all(others.map((daemon) => testify(daemon, event.content))),
  };
  const waitedMs = Math.abs(context.clock.now() - event.queuedMs);
  return judgeAuthorship(testimonies, { addressesAgent: addressesAgent(event.content), waitedMs });
}

async function testify(daemon: DaemonLink, said: Said): Promise<Testimony> {
  const canTell = await daemon.has("comment_attribution");
  if (!canTell) return canTell === false ? "cannot_tell" : "unreachable";
  const clues = everyComment(said).slice(0, MAX_CLUES);
  const answer = await daemon.attribute({
    at: isoTime(wordsOf(said).createdAtMs),
    ids: clues.map(({ databaseId }) => databaseId).filter(Boolean),
    texts: clues.map(({ body }) => body.slice(0, MAX_CLUE_LENGTH)).filter((text) => text.trim()),
  });
  return answer.outcome === "ok" ? answer.value.verdict : "unreachable";
}
