import type { ChannelContext } from "../../channels/channel.ts";
import { createDeliveryStore, type DeliveryStore } from "./delivery-store.ts";
import { createEventStore, type EventStore } from "./event-store.ts";
import { createMarks, type Marks } from "./mark-store.ts";
import type { Outcomes } from "./outcomes.ts";
import { createOutcomes } from "./outcomes.ts";
import { createSubjectStore, type SubjectStore } from "./subject-store.ts";
import {
  createTopicStore,
  createWatchStore,
  type TopicStore,
  type WatchStore,
} from "./watch-store.ts";

/** All that one forge's channel stores. Writes inside `transaction` commit together. */
export interface Inbox extends Outcomes {
  subjects: SubjectStore;
  watches: WatchStore;
  topics: TopicStore;
  events: EventStore;
  deliveries: DeliveryStore;
  marks: Marks;
  transaction<Result>(work: () => Result): Result;
}

export function createInbox(context: ChannelContext, pollIntervalMs: number): Inbox {
  const stores = {
    subjects: createSubjectStore(context),
    watches: createWatchStore(context),
    topics: createTopicStore(context),
    events: createEventStore(context),
    deliveries: createDeliveryStore(context),
    marks: createMarks(context),
  };
  const { transaction } = context.database;
  return { ...stores, ...createOutcomes(context, stores, pollIntervalMs), transaction };
}
