import type { Chat, Message, Progress } from "../../chat/turns/message.ts";
import type { Subject } from "../forge/observation.ts";
import type { InboxEvent } from "../inbox/event.ts";
import type { Inbox } from "../inbox/inbox.ts";
import type { Outcome } from "../inbox/outcomes.ts";
import { outcomeOfHold } from "../inbox/outcomes.ts";
import type { StoredSubject } from "../inbox/subject-store.ts";
import type { Said } from "../kinds/comment.ts";
import type { Gate } from "./gate.ts";
import type { Screen } from "./screen.ts";
import type { Sender } from "./send.ts";

/** What routing needs of the public lane. */
export interface PublicLane {
  /** Stores what the notifications hold, then marks those threads read. Returns or throws its trouble. */
  read(viewer: string): Promise<string | undefined>;
  /** Groups events that were routed here, and passed the gate, into messages. */
  compose(input: {
    subject: Subject;
    showTitle: boolean;
    viewer: string;
    events: InboxEvent<Said>[];
  }): { events: InboxEvent<Said>[]; message: Omit<Message, "id"> }[];
  chat: Chat;
  /** The problems that no later poll will end, each with what to do about it. */
  standing(): string[];
}

export interface ToPublic {
  read(): Promise<string | undefined>;
  /** Hands events to the lane's chat. The same commit takes them out of routing. */
  deliver(subject: StoredSubject, events: InboxEvent<Said>[]): Promise<void>;
  /** Moves each public message on, and copies how far it has come to its events. */
  advance(): Promise<void>;
}

export function createToPublic(
  inbox: Inbox,
  { gate, screen, sender }: { gate: Gate; screen: Screen; sender: Sender },
  lane: PublicLane,
): ToPublic {
  async function deliver(
    { id, details: subject }: StoredSubject,
    events: InboxEvent<Said>[],
  ): Promise<void> {
    const screened = await screen.heard(subject, events, undefined);
    const heard = await screen.trim(subject, screened, "public");
    const viewer = gate.viewer();
    if (heard.length === 0 || viewer === undefined) return;

    const showTitle = (await gate.hear(subject.author, subject, "public")) === "allowed";
    for (const batch of lane.compose({ subject, showTitle, viewer, events: heard })) {
      if (sender.holdBack(batch.events, undefined)) continue;
      const messageId = sender.keyOf(batch.events);
      inbox.transaction(() => {
        lane.chat.accept({ ...batch.message, id: messageId });
        inbox.deliveries.openPublic(id, messageId, batch.events);
        inbox.conclude(batch.events, { reason: "public_queue" });
      });
    }
  }

  async function advance(): Promise<void> {
    await lane.chat.advance();
    for (const { id, subjectId, messageId, promptId } of inbox.deliveries.inPublicLane()) {
      const progress = lane.chat.progress(messageId);
      if (progress?.state === "waiting" || (progress?.state === "running" && promptId)) continue;
      inbox.transaction(() => {
        if (progress?.state === "dead" && progress.hold?.retryAt) {
          return sender.takeBack({ id, subjectId, effect: "none" }, outcomeOfHold(progress.hold));
        }
        if (progress?.sessionId && progress.promptId) {
          inbox.deliveries.noteTurn(id, progress.sessionId, progress.promptId);
        }
        if (progress?.state !== "running") inbox.deliveries.end(id);
        inbox.conclude(inbox.events.ofDelivery(id), outcomeOf(progress));
      });
    }
  }

  async function read(): Promise<string | undefined> {
    const viewer = gate.viewer();
    return viewer === undefined ? undefined : lane.read(viewer);
  }

  return { read, deliver, advance };
}

function outcomeOf(progress: Exclude<Progress, { state: "waiting" }> | undefined): Outcome {
  switch (progress?.state) {
    case "running":
      return { reason: "admitted" };
    case "published":
      return { reason: "replied", detail: progress.url };
    case "silent":
      return { reason: "no_reply" };
    case "dead":
      return { reason: "reply_failed", detail: progress.reason };
    case undefined:
      return { reason: "unconfirmed" };
  }
}
