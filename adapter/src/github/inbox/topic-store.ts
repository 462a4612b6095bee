import type { ChannelContext } from "../../channel-context.ts";

/** What has been said of a pull request and is not said twice, such as one head's failure. */
export interface TopicStore {
  isUsed(subjectId: number, topic: string): boolean;
  /** With no event, it stood before a quiet first look, and nobody was told. */
  use(subjectId: number, topic: string, eventId: number | null): void;
  /** The event was superseded, so its topic may be raised again. */
  free(subjectId: number, eventId: number): void;
  /** A new follower is owed whatever reached no session. */
  freeUntold(subjectId: number): void;
}

export function createTopicStore({ database }: ChannelContext): TopicStore {
  return {
    isUsed: (subjectId, topic) =>
      database.get("SELECT 1 FROM topics WHERE subject_id = ? AND topic = ?", subjectId, topic) !==
      undefined,
    use(subjectId: number, topic: string, eventId: number | null): void {
      database.run("INSERT INTO topics VALUES (?, ?, ?)", subjectId, topic, eventId);
    },
    free(subjectId: number, eventId: number): void {
      database.run("DELETE FROM topics WHERE subject_id = ? AND event_id = ?", subjectId, eventId);
    },
    freeUntold(subjectId: number): void {
      database.run(
        `DELETE FROM topics WHERE subject_id = ?1 AND (event_id IS NULL
           OR event_id IN (SELECT id FROM events WHERE subject_id = ?1 AND state = 'retired'))`,
        subjectId,
      );
    },
  };
}
