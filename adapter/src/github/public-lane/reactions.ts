import type { ChannelContext } from "../../channel-context.ts";
import type { Conversations, Message } from "../../core/message.ts";
import { isOutOfReach } from "../api/answer.ts";
import { defineQuery, execute } from "../api/graphql.ts";
import type { Http } from "../api/http.ts";
import { readAddress } from "./address.ts";
import { createReactionStore } from "./reaction-store.ts";

const ADD_EYES = defineQuery(`
  mutation AddEyes($id: ID!) {
    addReaction(input: { subjectId: $id, content: EYES }) { clientMutationId }
  }`);

const REMOVE_EYES = defineQuery(`
  mutation RemoveEyes($id: ID!) {
    removeReaction(input: { subjectId: $id, content: EYES }) { clientMutationId }
  }`);

/** Shows the eyes reaction on a comment while it is worked on. A reply never depends on it. */
export function withReactions(
  conversations: Conversations,
  context: ChannelContext,
  http: Http,
): Conversations {
  const store = createReactionStore(context);

  async function updateReactions(): Promise<void> {
    for (const { messageId, nodeId, shown } of store.all()) {
      const state = conversations.progress(messageId)?.state;
      if (state === "waiting" || state === "running") {
        if (shown) continue;
        // Noted first: removing a reaction that is not there does no harm.
        store.save({ messageId, nodeId, shown: 1 });
        await execute(http, ADD_EYES, { id: nodeId });
      } else {
        const removed = shown ? await execute(http, REMOVE_EYES, { id: nodeId }) : undefined;
        if (!removed || removed.ok || isOutOfReach(removed)) store.remove(messageId);
      }
    }
  }

  return {
    ...conversations,
    accept(message: Message): void {
      if (conversations.progress(message.id) !== undefined) return;
      context.database.transaction(() => {
        conversations.accept(message);
        store.save({
          messageId: message.id,
          nodeId: readAddress(message.address).reactTo,
          shown: 0,
        });
      });
    },
    async advance(): Promise<void> {
      await updateReactions();
      await conversations.advance();
      await updateReactions();
    },
  };
}
