import type { ChannelContext } from "../../channel-context.ts";
import { createDeliveryStore, type DeliveryStore } from "./delivery-store.ts";
import { createEventStore, type EventStore } from "./event-store.ts";
import { createMarks, type Marks } from "./mark-store.ts";
import { createSubjectStore, type SubjectStore } from "./subject-store.ts";
import { createTopicStore, type TopicStore } from "./topic-store.ts";
import { createWatchStore, type WatchStore } from "./watch-store.ts";

/** All that one GitHub channel stores. Writes inside `transaction` commit together. */
export interface Inbox {
  subjects: SubjectStore;
  watches: WatchStore;
  topics: TopicStore;
  events: EventStore;
  deliveries: DeliveryStore;
  marks: Marks;
  transaction<Result>(work: () => Result): Result;
}

export function createInbox(context: ChannelContext): Inbox {
  return {
    subjects: createSubjectStore(context),
    watches: createWatchStore(context),
    topics: createTopicStore(context),
    events: createEventStore(context),
    deliveries: createDeliveryStore(context),
    marks: createMarks(context),
    transaction: context.database.transaction,
  };
}
