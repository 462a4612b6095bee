import { MINUTE_MS } from "@homeward/base";
import type { ChannelContext } from "../../../channels/channel.ts";
import type { Chat, Message } from "../../../chat/turns/message.ts";
import { isOutOfReach } from "../../../pulls/forge/answer.ts";
import { defineQuery, execute } from "../api/graphql.ts";
import type { Http } from "../api/http.ts";
import { readAddress } from "./messages.ts";

/** `advance` runs every second, which is too often to try a GitHub that is failing. */
const RETRY_MS = MINUTE_MS;

const ADD_EYES = defineQuery(`
  mutation AddEyes($id: ID!) {
    addReaction(input: { subjectId: $id, content: EYES }) { clientMutationId }
  }`);

const REMOVE_EYES = defineQuery(`
  mutation RemoveEyes($id: ID!) {
    removeReaction(input: { subjectId: $id, content: EYES }) { clientMutationId }
  }`);

/** Shows the eyes reaction on a comment while it is worked on. A reply never depends on it. */
export function withReactions(chat: Chat, context: ChannelContext, http: Http): Chat {
  const store = createReactionStore(context);
  let failedAtMs = Number.NEGATIVE_INFINITY;

  /** False if GitHub could not be asked. */
  async function update({ messageId, nodeId, shown }: Reaction): Promise<boolean> {
    const state = chat.progress(messageId)?.state;
    const isWorking = state === "waiting" || state === "running";
    if (isWorking === Boolean(shown)) {
      if (!isWorking) store.remove(messageId);
      return true;
    }
    // Noted first: removing a reaction that is not there does no harm.
    if (isWorking) store.save({ messageId, nodeId, shown: 1 });
    const answer = await execute(http, isWorking ? ADD_EYES : REMOVE_EYES, { id: nodeId });
    const isSettled = answer.ok || isOutOfReach(answer);
    if (isSettled && !isWorking) store.remove(messageId);
    return isSettled;
  }

  async function updateReactions(): Promise<void> {
    for (const reaction of store.all()) {
      if (Math.abs(context.clock.now() - failedAtMs) < RETRY_MS) return;
      if (!(await update(reaction))) failedAtMs = context.clock.now();
    }
  }

  return {
    ...chat,
    accept(message: Message): void {
      if (chat.progress(message.id) !== undefined) return;
      context.database.transaction(() => {
        chat.accept(message);
        store.save({
          messageId: message.id,
          nodeId: readAddress(message.address).reactTo,
          shown: 0,
        });
      });
    },
    async advance(): Promise<void> {
      await updateReactions();
      await chat.advance();
      await updateReactions();
    },
  };
}

interface Reaction {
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

function createReactionStore({ name, database }: ChannelContext): ReactionStore {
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
