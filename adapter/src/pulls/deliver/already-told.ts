import { hash } from "node:crypto";
import { HOUR_MS, SECOND_MS } from "@homeward/base";
import type { Daemons } from "../../delivery/daemons.ts";
import type { Follower } from "../../delivery/follower.ts";
import type { Forge } from "../forge/forge.ts";
import type { Subject } from "../forge/observation.ts";
import type { InboxEvent } from "../inbox/event.ts";
import type { Inbox } from "../inbox/inbox.ts";
import { wordsOf } from "../kinds/comment.ts";
import { isTransition } from "../kinds/kinds.ts";

/** What stood when the database began is found at the first look, or one soon after. */
const FIRST_LOOKS_MS = HOUR_MS;

/** Names what an event tells, in the same way in every database. The daemon keeps it with the prompt. */
export function coveredKeyOf({ nodeId }: Subject, { key, content }: InboxEvent): string {
  const fact = isTransition(content)
    ? [content.kind, content.head, "state" in content && content.state]
    : key;
  return `told:${hash("sha256", JSON.stringify([nodeId, fact])).slice(0, 40)}`;
}

/** Returns the events that are still to be told. Each of the others is left with the reason why not. */
export type DropTold = <Event extends InboxEvent>(
  subject: Subject,
  events: Event[],
  followers: readonly Follower[],
) => Promise<Event[]>;

/** A binding can be older than the database, which then sees anew what an earlier one delivered. */
export function createDropTold(
  inbox: Inbox,
  daemons: Daemons,
  forge: Pick<Forge, "timeAt">,
): DropTold {
  const untold = new Set<number>();

  function mayPredate(event: InboxEvent, beganMs: number): boolean {
    const { content, generation, queuedMs } = event;
    if (generation > 1 || untold.has(event.id)) return false;
    if (!isTransition(content))
      return wordsOf(content).createdAtMs <= forge.timeAt(beganMs) + SECOND_MS;
    return queuedMs - beganMs < FIRST_LOOKS_MS && inbox.events.isFirstOfItsKind(event);
  }

  async function isUntold(
    subject: Subject,
    event: InboxEvent,
    followers: Follower[],
  ): Promise<boolean> {
    for (const follower of followers) {
      const keepsKeys = await daemons.has(follower.daemon, "covered_keys");
      if (keepsKeys === false) continue;
      const answer = keepsKeys && (await daemons.settle(follower, coveredKeyOf(subject, event)));
      if (answer?.outcome === "gone") continue;
      if (answer?.outcome !== "ok") {
        inbox.setBack([event], "backpressure", {
          reason: "session_unavailable",
          detail: answer?.message,
        });
        return false;
      }
      const { value } = answer;
      if (value.outcome !== "admitted") continue;
      inbox.transaction(() => {
        inbox.deliveries.adopt(event, follower, value.promptId);
        inbox.conclude([event], { reason: "admitted" });
      });
      return false;
    }
    untold.add(event.id);
    return true;
  }

  return async (subject, events, followers) => {
    const beganMs = inbox.marks.get("began") ?? 0;
    const older = followers.filter(({ boundAtMs = Infinity }) => boundAtMs < beganMs);
    if (older.length === 0) return events;
    const kept: typeof events = [];
    for (const event of events) {
      if (!mayPredate(event, beganMs) || (await isUntold(subject, event, older))) kept.push(event);
    }
    return kept;
  };
}
