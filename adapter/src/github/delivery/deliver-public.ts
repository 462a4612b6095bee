import type { Progress } from "../../core/message.ts";
import type { GitHubChannelParts } from "../channel-parts.ts";
import type { Said } from "../event-content.ts";
import type { InboxEvent } from "../inbox/event.ts";
import type { StoredSubject } from "../inbox/subject-store.ts";
import { conclude, type Outcome } from "./outcomes.ts";
import type { PublicLane } from "./public-lane.ts";
import { screen } from "./screen.ts";
import { holdForHourlyLimit, keyOf } from "./send.ts";
import { trimReviews } from "./trim-reviews.ts";

/** Hands events to the channel core. The same commit takes them out of routing, for good. */
export async function deliverPublic(
  parts: GitHubChannelParts,
  lane: PublicLane,
  { id, details: subject }: StoredSubject,
  events: InboxEvent<Said>[],
): Promise<void> {
  const { inbox, gate, api } = parts;
  const screened = await screen(parts, subject, events, undefined);
  const heard = await trimReviews(parts, subject, screened, "public");
  const viewer = await api.viewer();
  if (heard.length === 0 || !viewer.ok) return;

  const showTitle = (await gate.hear(subject.author, subject, "public")) === "allowed";
  for (const batch of lane.compose({ subject, showTitle, viewer: viewer.value, events: heard })) {
    if (holdForHourlyLimit(parts, batch.events)) continue;
    const messageId = keyOf(batch.events);
    inbox.transaction(() => {
      lane.conversations.accept({ ...batch.message, id: messageId });
      inbox.deliveries.openPublic(id, messageId, batch.events);
      conclude(parts, batch.events, { reason: "public_queue" });
    });
  }
}

/** Copies how far each public message has come to its events. */
export function followPublic(parts: GitHubChannelParts, lane: PublicLane): void {
  const { inbox } = parts;
  for (const { id, messageId, promptId } of inbox.deliveries.inPublicLane()) {
    const progress = lane.conversations.progress(messageId);
    if (progress?.state === "waiting" || (progress?.state === "running" && promptId)) continue;
    inbox.transaction(() => {
      if (progress && "promptId" in progress && progress.sessionId && progress.promptId) {
        inbox.deliveries.noteTurn(id, progress.sessionId, progress.promptId);
      }
      if (progress?.state !== "running") inbox.deliveries.end(id);
      conclude(parts, inbox.events.ofDelivery(id), outcomeOf(progress));
    });
  }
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
