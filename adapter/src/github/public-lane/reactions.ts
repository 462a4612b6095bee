import { MINUTE_MS } from "@homeward/base";
import type { ChannelContext } from "../../channel-context.ts";
import type { Conversations, Message } from "../../core/message.ts";
import { isOutOfReach } from "../api/answer.ts";
import { defineQuery, execute } from "../api/graphql.ts";
import type { Http } from "../api/http.ts";
import { readAddress } from "./address.ts";
import { createReactionStore, type Reaction } from "./reaction-store.ts";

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
export function withReactions(
  conversations: Conversations,
  context: ChannelContext,
  http: Http,
): Conversations {
  const store = createReactionStore(context);
  let failedAtMs = Number.NEGATIVE_INFINITY;

  /** False if GitHub could not be asked. */
  async function update({ messageId, nodeId, shown }: Reaction): Promise<boolean> {
    const state = conversations.progress(messageId)?.state;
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
