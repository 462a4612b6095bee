import type { Clock } from "@homeward/base";
import type { Sent } from "../../delivery/engine.ts";
import type { Follower } from "../../delivery/follower.ts";
import type { PullConfig } from "../config.ts";
import { agentLogin, type ForgeWords } from "../forge/forge.ts";
import type { InboxEvent } from "../inbox/event.ts";
import { isAlert, isFeedback } from "../inbox/event.ts";
import type { Inbox } from "../inbox/inbox.ts";
import { outcomeOfHold } from "../inbox/outcomes.ts";
import type { StoredSubject } from "../inbox/subject-store.ts";
import type { Said } from "../kinds/comment.ts";
import type { Transition } from "../kinds/kinds.ts";
import type { DropTold } from "./already-told.ts";
import type { Gate, GateVerdict } from "./gate.ts";
import { batchSize, composeAlert, composeFeedback } from "./prompts.ts";
import type { Reruns } from "./reruns.ts";
import type { Screen } from "./screen.ts";
import type { Sender } from "./send.ts";
import { AUTOMATIC_KINDS, isAutomatic, wakeEffect } from "./wake-count.ts";

/** The session that a pull request's events go to just now. */
export interface Target {
  subject: StoredSubject;
  to: Follower;
  /** All of its followers, that one first. */
  followers: Follower[];
  isBusy(): boolean;
  /** Runs `send` when no other prompt is on its way there, unless events go elsewhere by then. */
  whenFree(send: () => Promise<Step>): Promise<Step>;
}

/** `held`: the events say why they wait. `moved`: they must be routed again. */
export type Step = Sent | { outcome: "held" | "moved" };

export type ToSession = (target: Target, events: InboxEvent[]) => Promise<Step["outcome"]>;

export function createToSession(
  inbox: Inbox,
  {
    gate,
    screen,
    sender,
    dropTold,
    reruns,
  }: { gate: Gate; screen: Screen; sender: Sender; dropTold: DropTold; reruns: Reruns },
  words: ForgeWords,
  clock: Clock,
  {
    pollInterval,
    wakeInstructions: instructions,
  }: Pick<PullConfig, "pollInterval" | "wakeInstructions">,
): ToSession {
  /** Watch events go one to a prompt, in the order detected, and only to an idle session. */
  async function deliverAlert(target: Target, event: InboxEvent<Transition>): Promise<Step> {
    const { subject, to } = target;
    const { content: transition } = event;

    function isHeld(): boolean {
      const reason =
        (isAutomatic(transition) && holdsAlerts(subject) && "paused") ||
        (target.isBusy() && "session_busy") ||
        (reruns.awaitsCi(event) && "ci_running");
      // A hold outlasts whatever keeps the session busy, and may need a person.
      if (reason === "session_busy" && to.hold) inbox.conclude([event], outcomeOfHold(to.hold));
      else if (reason) inbox.conclude([event], { reason });
      return reason !== false || sender.holdBack([event], to);
    }

    const [untold] = await dropTold(subject.details, [event], target.followers);
    if (untold === undefined || isHeld()) return { outcome: "held" };
    const verdict = await hearAuthor(subject);
    // An alert goes out only once, so its details are worth a poll or two, but not the alert itself.
    if (verdict === "unchecked" && Math.abs(clock.now() - event.queuedMs) < 2 * pollInterval) {
      inbox.conclude([event], { reason: "sender_unchecked" });
      return { outcome: "held" };
    }
    const showDetails = verdict === "allowed";
    const draft = composeAlert(words, {
      subject: subject.details,
      showDetails,
      transition,
      instructions,
      isRepeat: event.generation > 1,
    });
    const effect = wakeEffect([transition], undefined);
    const texts = await sender.layOut(to, draft);
    const prompt = { subjectId: subject.id, events: [event], texts, effect };
    return target.whenFree(async () => (isHeld() ? { outcome: "held" } : sender.send(to, prompt)));
  }

  /** Comments and reviews do not go stale, so they queue behind a running turn, in batches. */
  async function deliverFeedback(
    target: Target,
    events: InboxEvent<Said>[],
  ): ReturnType<ToSession> {
    const { subject, to } = target;
    const screened = await screen.heard(subject.details, events, to);
    let heard = await dropTold(subject.details, screened, target.followers);

    while (heard.length > 0) {
      const isPaused = isPausedNow(subject);
      const ready = heard.filter(({ content }) => !(isPaused && isAutomatic(content)));
      if (ready.length === 0 || sender.holdBack(ready, to)) {
        inbox.conclude(without(heard, ready), { reason: "paused" });
        break;
      }
      const batch = ready.slice(0, batchSize(ready.map(({ content }) => content)));
      heard = without(heard, batch);
      const step = await deliverBatch(target, batch);
      if (step === undefined || step.outcome === "admitted" || step.outcome === "held") continue;
      const behind = without(ready, batch);
      inbox.conclude(without(heard, ready), { reason: "paused" });
      if (step.outcome === "refused" && step.failure.hold) {
        inbox.conclude(behind, outcomeOfHold(step.failure.hold));
      } else if (step.outcome === "refused" && step.failure.outcome !== "failed") {
        const reason = step.failure.outcome === "queue-full" ? "queue_full" : "session_unavailable";
        inbox.setBack(behind, "backpressure", { reason });
      } else if (!mustReroute(step.outcome)) inbox.conclude(behind, { reason: "earlier_event" });
      return step.outcome;
    }
    return "held";
  }

  async function deliverBatch(
    target: Target,
    batch: InboxEvent<Said>[],
  ): Promise<Step | undefined> {
    const { subject, to } = target;
    const events = await screen.trim(subject.details, batch, "private");
    if (events.length === 0) return undefined;
    const said = events.map(({ content }) => content);
    const showTitle = (await hearAuthor(subject)) === "allowed";
    const head = subject.baseline?.head;
    const isRepeat = events.some(({ generation }) => generation > 1);
    const draft = composeFeedback(words, {
      subject: subject.details,
      head,
      showTitle,
      said,
      instructions,
      isRepeat,
    });
    const prompt = {
      subjectId: subject.id,
      events,
      texts: await sender.layOut(to, draft),
      effect: wakeEffect(said, agentLogin(subject.details, gate.viewer())),
    };
    return target.whenFree(async () =>
      sender.holdBack(events, to) ? { outcome: "held" } : sender.send(to, prompt),
    );
  }

  /** The title, the code, the names of checks and their logs are all the words of the pull request's author. */
  function hearAuthor({ details }: StoredSubject): Promise<GateVerdict> {
    return gate.hear(details.author, details, "private");
  }

  /** Read afresh, because the prompt before this one may have begun the pause, or ended it. */
  function isPausedNow({ id }: StoredSubject): boolean {
    return inbox.subjects.get(id).paused !== null;
  }

  /** Bots alone can reach the limit, and then no loop of pushes and failures has begun yet. */
  function holdsAlerts({ id }: StoredSubject): boolean {
    const { paused } = inbox.subjects.get(id);
    return paused === "wake_limit" ? inbox.events.wasSent(id, AUTOMATIC_KINDS) : paused !== null;
  }

  return async (target, events) => {
    const alerts = await reruns.request(events.filter(isAlert));
    const feedback = events.filter(isFeedback);
    for (const [index, alert] of alerts.entries()) {
      const { outcome } = await deliverAlert(target, alert);
      if (outcome === "admitted") continue;
      if (mustReroute(outcome)) return outcome;
      const behind = [...alerts.slice(index + 1), ...(outcome === "unclear" ? feedback : [])];
      inbox.conclude(behind, { reason: "earlier_event" });
      if (outcome === "unclear") return outcome;
      break;
    }
    return deliverFeedback(target, feedback);
  };
}

export function mustReroute(outcome: Step["outcome"]): boolean {
  return outcome === "gone" || outcome === "moved";
}

function without<Item>(items: Item[], removed: Item[]): Item[] {
  const gone = new Set(removed);
  return items.filter((item) => !gone.has(item));
}
