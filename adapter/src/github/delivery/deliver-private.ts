import { type Follower, sessionKey } from "../../bindings/follower.ts";
import type { GitHubChannelParts } from "../channel-parts.ts";
import type { Said, Transition } from "../event-content.ts";
import type { InboxEvent } from "../inbox/event.ts";
import type { StoredSubject } from "../inbox/subject-store.ts";
import { batchSize, composeAlert, composeFeedback } from "../prompts/compose.ts";
import type { Hearing } from "./gate.ts";
import { conclude, setBack } from "./outcomes.ts";
import { screen } from "./screen.ts";
import { holdBack, type SendOutcome, send } from "./send.ts";
import { trimReviews } from "./trim-reviews.ts";
import { isAutomatic, wakeEffect } from "./wake-count.ts";

interface Errand {
  subject: StoredSubject;
  to: Follower;
  /** Sessions that have had a turn pending at some time in this pass. A delivery adds its own. */
  busy: Set<string>;
}

/** `gone` and `unclear` end the errand: nothing more of this pull request goes to that session now. */
type Ending = "done" | "gone" | "unclear";

/** Watch events go one to a prompt, in the order detected, and only to an idle session. */
export async function deliverAlerts(
  parts: GitHubChannelParts,
  errand: Errand,
  events: InboxEvent<Transition>[],
): Promise<Ending> {
  for (const [index, event] of events.entries()) {
    const outcome = await deliverAlert(parts, errand, event);
    if (outcome === "delivered") continue;
    if (outcome === "gone") return "gone";
    conclude(parts, events.slice(index + 1), { reason: "earlier_event" });
    return outcome === "unclear" ? "unclear" : "done";
  }
  return "done";
}

async function deliverAlert(
  parts: GitHubChannelParts,
  errand: Errand,
  event: InboxEvent<Transition>,
): Promise<SendOutcome | "held"> {
  const { subject, to, busy } = errand;
  const isPaused = isAutomatic(event.content) && isPausedNow(parts, subject);
  if (isPaused || busy.has(sessionKey(to))) {
    conclude(parts, [event], { reason: isPaused ? "paused" : "session_busy" });
    return "held";
  }
  if (holdBack(parts, to, [event])) return "held";

  const hearing = await hearAuthor(parts, subject);
  // An alert goes out only once, so its details are worth a poll or two, but not the alert itself.
  const waitedMs = Math.abs(parts.context.clock.now() - event.queuedMs);
  if (hearing === "unchecked" && waitedMs < 2 * parts.config.pollInterval) {
    conclude(parts, [event], { reason: "sender_unchecked" });
    return "held";
  }
  const showDetails = hearing === "allowed";
  const text = composeAlert({ subject: subject.details, showDetails, transition: event.content });
  const effect = wakeEffect([event.content], undefined);
  const outcome = await send(parts, subject.id, to, { events: [event], text, effect });
  if (outcome === "delivered") noteBusy(errand);
  return outcome;
}

/** Comments and reviews do not go stale, so they queue behind a running turn, in batches. */
export async function deliverFeedback(
  parts: GitHubChannelParts,
  errand: Errand,
  events: InboxEvent<Said>[],
): Promise<Ending> {
  const { subject, to } = errand;
  let heard = await screen(parts, subject.details, events, to);

  while (heard.length > 0) {
    const isPaused = isPausedNow(parts, subject);
    const ready = heard.filter(({ content }) => !(isPaused && isAutomatic(content)));
    if (ready.length === 0 || holdBack(parts, to, ready)) {
      conclude(parts, without(heard, ready), { reason: "paused" });
      break;
    }
    const batch = ready.slice(0, batchSize(ready.map(({ content }) => content)));
    heard = without(heard, batch);
    const outcome = await deliverBatch(parts, errand, batch);
    if (outcome === "gone") return "gone";
    if (outcome === "queue-full" || outcome === "unavailable") {
      const reason = outcome === "queue-full" ? "queue_full" : "session_unavailable";
      setBack(parts, without(ready, batch), "backpressure", { reason, sessionId: to.sessionId });
      break;
    }
    if (outcome !== "delivered" && outcome !== "empty") {
      conclude(parts, heard, { reason: "earlier_event" });
      return outcome === "unclear" ? "unclear" : "done";
    }
  }
  return "done";
}

async function deliverBatch(
  parts: GitHubChannelParts,
  errand: Errand,
  batch: InboxEvent<Said>[],
): Promise<SendOutcome | "empty"> {
  const { subject, to } = errand;
  const events = await trimReviews(parts, subject.details, batch, "private");
  if (events.length === 0) return "empty";

  const said = events.map(({ content }) => content);
  const showTitle = (await hearAuthor(parts, subject)) === "allowed";
  const text = composeFeedback({
    subject: subject.details,
    head: subject.baseline?.head,
    showTitle,
    said,
  });
  const viewer = await parts.api.viewer();
  const effect = wakeEffect(said, viewer.ok ? viewer.value : undefined);
  const outcome = await send(parts, subject.id, to, { events, text, effect });
  if (outcome === "delivered") noteBusy(errand);
  return outcome;
}

/** The title, the code, the names of checks and their logs are all the words of the pull request's author. */
function hearAuthor({ gate }: GitHubChannelParts, { details }: StoredSubject): Promise<Hearing> {
  return gate.hear(details.author, details, "private");
}

/** Read afresh, because the prompt before this one may have begun the pause, or ended it. */
function isPausedNow({ inbox }: GitHubChannelParts, subject: StoredSubject): boolean {
  return inbox.subjects.get(subject.id).paused !== null;
}

/** A daemon that does not report `busy` would never tell us that the turn has ended. */
function noteBusy({ to, busy }: Errand): void {
  if (to.busy !== undefined) busy.add(sessionKey(to));
}

function without<Item>(items: Item[], removed: Item[]): Item[] {
  return items.filter((item) => !removed.includes(item));
}
