import type { Conversations, Message } from "../../core/message.ts";
import type { Said } from "../event-content.ts";
import type { InboxEvent } from "../inbox/event.ts";
import type { Subject } from "../observation.ts";

/** What routing needs of the public lane. */
export interface PublicLane {
  /** Stores what the notifications hold, then marks those threads read. */
  read(viewer: string): Promise<void>;
  /** Groups events that were routed here, and passed the gate, into messages. */
  compose(input: {
    subject: Subject;
    showTitle: boolean;
    viewer: string;
    events: InboxEvent<Said>[];
  }): { events: InboxEvent<Said>[]; message: Omit<Message, "id"> }[];
  conversations: Conversations;
  /** What is wrong now, and what to do about it. */
  problems(): string[];
}
