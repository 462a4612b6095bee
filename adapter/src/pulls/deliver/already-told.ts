import { hash } from "node:crypto";
import { HOUR_MS, SECOND_MS } from "@homeward/base";
import type { Daemons } from "../../delivery/daemons.ts";
import type { Follower } from "../../delivery/follower.ts";
import type { Forge } from "../forge/forge.ts";
import type { Subject } from "../forge/observation.ts";
import type { InboxEvent } from "../inbox/event.ts";
import type { Inbox } from "../inbox/inbox.ts";
import { everyComment, forgeIdOf, type Said, wordsOf } from "../kinds/comment.ts";
import { isTransition, watchKind } from "../kinds/kinds.ts";

/** What stood when the database began is found at the first look, or one soon after. */
const FIRST_LOOKS_MS = HOUR_MS;

/** Names each thing that an event tells, alike in every database. The daemon keeps these with the prompt. */
export function coveredKeysOf({ nodeId }: Subject, { content }: InboxEvent): string[] {
  const facts = isTransition(content)
    ? (watchKind(content.kind).facts?.(content) ?? [""]).map((fact) => [
        content.kind,
        content.head,
        fact,
      ])
    : versionsIn(content);
  return facts.map((fact) => `told:${hash("sha256", JSON.stringify([nodeId, fact])).slice(0, 40)}`);
}

/** The words themselves, and each part of them that has been edited, as of its latest edit. */
function versionsIn(said: Said): unknown[] {
  const parts = everyComment(said).filter((part) =>
    part === wordsOf(said) ? !part.isEdit || part.body !== "" : part.edit,
  );
  return parts.map((part) => [forgeIdOf(part), part.edit?.atMs]);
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

  /** The prompt that told of it, or else whether the daemons could say that none did. */
  async function findTelling(
    key: string,
    followers: Follower[],
  ): Promise<
    { follower: Follower; promptId: string } | { trouble: string | undefined } | undefined
  > {
    for (const follower of followers) {
      const keepsKeys = await daemons.has(follower.daemon, "covered_keys");
      if (keepsKeys === false) continue;
      const answer = keepsKeys && (await daemons.settle(follower, key));
      if (answer?.outcome === "gone") continue;
      if (answer?.outcome !== "ok") return { trouble: answer?.message };
      if (answer.value.outcome === "admitted") return { follower, promptId: answer.value.promptId };
    }
    return undefined;
  }

  async function isUntold(
    subject: Subject,
    event: InboxEvent,
    followers: Follower[],
  ): Promise<boolean> {
    let telling: Awaited<ReturnType<typeof findTelling>>;
    for (const key of coveredKeysOf(subject, event)) {
      telling = await findTelling(key, followers);
      if (telling === undefined || "trouble" in telling) break;
    }
    if (telling === undefined) untold.add(event.id);
    else if ("trouble" in telling) {
      const outcome = { reason: "session_unavailable", detail: telling.trouble } as const;
      inbox.setBack([event], "backpressure", outcome);
    } else {
      const { follower, promptId } = telling;
      inbox.transaction(() => {
        inbox.deliveries.adopt(event, follower, promptId);
        inbox.conclude([event], { reason: "admitted" });
      });
    }
    return telling === undefined;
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
