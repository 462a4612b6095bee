import type { Clock } from "@homeward/base";
import { isoTime, MINUTE_MS } from "@homeward/base";
import type { Daemons } from "../../delivery/daemons.ts";
import type { Forge } from "../forge/forge.ts";
import { ourTimeAt } from "../forge/time.ts";
import type { InboxEvent } from "../inbox/event.ts";
import type { Said } from "../kinds/comment.ts";
import { everyComment, wordsOf } from "../kinds/comment.ts";
import { addressesAgent } from "./wake-count.ts";

/** A tool call such as a development server never ends, and must not hold a person's words back. */
const MAX_DOUBT_MS = 10 * MINUTE_MS;
/** The contract's limit on ids and texts, and a length at which they stay under its 1 MiB. */
const MAX_CLUES = 200;
const MAX_CLUE_LENGTH = 800;

/** What one daemon says of a comment under our own login. */
export type Attribution = "agent" | "nobody" | "pending" | "unreachable" | "cannot_tell";

type Authorship =
  "person" | "own_comment" | "own_login" | "authorship_unclear" | "session_unavailable";

interface Attributions {
  /** From the daemon of the session that would receive it. */
  target: Attribution;
  others: Attribution[];
}

/** The user and their agent often share one login. This says which of them wrote a comment. */
export function judgeAuthorship(
  { target, others }: Attributions,
  comment: { addressesAgent: boolean; waitedMs: number },
): Authorship {
  const all = [target, ...others];
  if (all.includes("agent")) return "own_comment";
  if (target === "unreachable") return "session_unavailable";
  if (comment.addressesAgent) return "person";
  if (target === "cannot_tell") return "own_login";
  const isInDoubt = all.includes("pending") || all.includes("unreachable");
  return isInDoubt && comment.waitedMs < MAX_DOUBT_MS ? "authorship_unclear" : "person";
}

export type AskAuthorship = (event: InboxEvent<Said>, daemon: string) => Promise<Authorship>;

export function createAskAuthorship(
  daemons: Daemons,
  forge: Pick<Forge, "timeAt">,
  clock: Clock,
): AskAuthorship {
  async function attribute(daemon: string, said: Said): Promise<Attribution> {
    const canTell = await daemons.has(daemon, "comment_attribution");
    if (!canTell) return canTell === false ? "cannot_tell" : "unreachable";
    const clues = everyComment(said).slice(0, MAX_CLUES);
    // An edit's new lines need not have stood together in the command that wrote them.
    const texts = clues.flatMap(({ body, isEdit }) => (isEdit ? body.split("\n") : body));
    const answer = await daemons.attribute(daemon, {
      at: isoTime(ourTimeAt(forge, wordsOf(said).createdAtMs)),
      ids: clues.map(({ databaseId }) => databaseId).filter(Boolean),
      texts: texts
        .filter((text) => text.trim())
        .slice(0, MAX_CLUES)
        .map((text) => text.slice(0, MAX_CLUE_LENGTH)),
    });
    return answer.outcome === "ok" ? answer.value.verdict : "unreachable";
  }

  return async ({ content, queuedMs }, target) => {
    const others = daemons.urls.filter((daemon) => daemon !== target);
    const attributions = {
      target: await attribute(target, content),
      others: await Promise.all(others.map((daemon) => attribute(daemon, content))),
    };
    const waitedMs = Math.abs(clock.now() - queuedMs);
    return judgeAuthorship(attributions, { addressesAgent: addressesAgent(content), waitedMs });
  };
}
