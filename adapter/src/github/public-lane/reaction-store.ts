import type { ChannelContext } from "../../channel-context.ts";

export const REACTIONS_TABLE = `
  CREATE TABLE reactions (
    channel TEXT NOT NULL,
    message_id TEXT NOT NULL,
    node_id TEXT NOT NULL,
    shown INTEGER NOT NULL,
    PRIMARY KEY (channel, message_id)
  ) STRICT, WITHOUT ROWID;
`;

export interface Reaction {
  messageId: string;
  nodeId: string;
  shown: 0 | 1;
}

/** Stored, so that a restart does not leave a reaction on a comment for ever. */
interface ReactionStore {
  /** Those not shown yet come first, so a removal that keeps failing cannot hold them up. */
  all(): Reaction[];
  save(reaction: Reaction): void;
  remove(messageId: string): void;
}

export function createReactionStore({ name, database }: ChannelContext): ReactionStore {
  return {
    all: () =>
      database.all(
        `SELECT message_id AS messageId, node_id AS nodeId, shown FROM reactions
         WHERE channel = ? ORDER BY shown`,
        name,
      ),
    save({ messageId, nodeId, shown }: Reaction): void {
      const sql = "INSERT OR REPLACE INTO reactions VALUES (?, ?, ?, ?)";
      database.run(sql, name, messageId, nodeId, shown);
    },
    remove(messageId: string): void {
      database.run("DELETE FROM reactions WHERE channel = ? AND message_id = ?", name, messageId);
    },
  };
}
