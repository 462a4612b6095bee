import type { Follower } from "../../delivery/follower.ts";
import type { Forge } from "../forge/forge.ts";
import { agentLogin, isViewer } from "../forge/forge.ts";
import type { Author, InlineComment, Review, Subject } from "../forge/observation.ts";
import type { InboxEvent, Reason } from "../inbox/event.ts";
import type { Inbox } from "../inbox/inbox.ts";
import type { Said } from "../kinds/comment.ts";
import { everyComment, speakerOf, wordsOf } from "../kinds/comment.ts";
import { readable } from "../kinds/markdown.ts";
import { saysNothing } from "../kinds/review.ts";
import { isStatusNote } from "../kinds/status-note.ts";
import type { AskAuthorship } from "./authorship.ts";
import type { Gate, Path } from "./gate.ts";

type SaidEvent = InboxEvent<Said>;

/** Decides which of what was said may reach an agent. What may not is left with the reason why. */
export interface Screen {
  /** The events whose authors are heard: by a bound session, or with none by the public lane. */
  heard(subject: Subject, events: SaidEvent[], to: Follower | undefined): Promise<SaidEvent[]>;
  /** Takes out of each review the threads that were resolved unseen, and what refused senders said in the others. */
  trim(subject: Subject, events: SaidEvent[], path: Path): Promise<SaidEvent[]>;
}

export function createScreen(
  inbox: Inbox,
  gate: Gate,
  forge: Pick<Forge, "resolvedThreads">,
  askAuthorship: AskAuthorship,
): Screen {
  async function objectTo(
    subject: Subject,
    event: SaidEvent,
    to: Follower | undefined,
  ): Promise<Reason | undefined> {
    const path = to ? "private" : "public";
    const [{ author }, speaker] = [wordsOf(event.content), speakerOf(event.content)];
    if (gate.viewer() === undefined) return "sender_unchecked";
    // An edit can keep some of the author's words, so both must be heard.
    for (const sender of new Set([author, speaker])) {
      const objection = isViewer(sender, gate.viewer())
        ? undefined
        : await objectToSender(sender, subject, path);
      if (objection) return objection;
    }
    const ownLogins = [gate.viewer(), agentLogin(subject, gate.viewer())];
    if (ownLogins.some((login) => isViewer(speaker, login))) {
      const authorship = to ? await askAuthorship(event, to.daemon) : "own_login";
      return authorship === "person" ? undefined : authorship;
    }
    return to && isBotsNote(event.content) ? "status_note" : undefined;
  }

  async function objectToSender(
    author: Author,
    subject: Subject,
    path: Path,
  ): Promise<Reason | undefined> {
    switch (await gate.hearSender(author, subject, path)) {
      case "allowed":
        return undefined;
      case "refused":
        return author.isBot ? "bot_not_allowed" : "sender_refused";
      case "unapproved":
        return "sender_unapproved";
      case "unchecked":
        return "sender_unchecked";
    }
  }

  async function heard(
    subject: Subject,
    events: SaidEvent[],
    to: Follower | undefined,
  ): Promise<SaidEvent[]> {
    const objections = new Map<SaidEvent, Reason | undefined>();
    for (const event of events) objections.set(event, await objectTo(subject, event, to));
    // One commit for each reason, however large the crowd.
    const byReason = Map.groupBy(events, (event) => objections.get(event));
    for (const [reason, refused] of byReason) {
      if (reason === "session_unavailable") {
        inbox.setBack(refused, "backpressure", { reason });
      } else if (reason) inbox.conclude(refused, { reason });
    }
    return byReason.get(undefined) ?? [];
  }

  async function trimReview(subject: Subject, review: Review, path: Path): Promise<Review> {
    const threadIds = [...new Set(review.comments.flatMap(({ threadId }) => threadId ?? []))];
    const answer = threadIds[0] ? await forge.resolvedThreads(subject, threadIds) : undefined;
    // If the forge cannot say, a resolved thread costs less than feedback that comes late.
    const resolved = new Set(answer?.ok ? answer.value : []);
    const comments: InlineComment[] = [];
    // A forge does not say when a thread was resolved, so whatever is added to it later is news.
    const isSettled = (comment: InlineComment): boolean =>
      resolved.has(comment.threadId ?? "") &&
      (opensItsThread(comment) || comment.cameWithThread === true);
    const hears = async (author: Author): Promise<boolean> =>
      (await gate.hear(author, subject, path)) === "allowed";
    for (const comment of review.comments.filter((each) => !isSettled(each))) {
      if (comment.edit && !(await hears(comment.edit.by))) continue;
      const answers: InlineComment["answers"] = [];
      for (const { author, body, edit } of comment.answers) {
        const isHeard = (await hears(author)) && (await hears(edit?.by ?? author));
        answers.push({ author, body: isHeard ? body : "" });
      }
      comments.push({ ...comment, answers });
    }
    return { ...review, comments };
  }

  async function trim(subject: Subject, events: SaidEvent[], path: Path): Promise<SaidEvent[]> {
    const trimmed: SaidEvent[] = [];
    for (const event of events) {
      const { content } = event;
      const review = content.kind === "review" && (await trimReview(subject, content.review, path));
      if (!review) trimmed.push(event);
      else if (saysNothing(review)) inbox.conclude([event], { reason: "thread_resolved" });
      else trimmed.push({ ...event, content: { kind: "review", review } });
    }
    return trimmed;
  }

  return { heard, trim };
}

/** It asks for nothing, so it wakes nobody and counts towards no limit. */
function isBotsNote(said: Said): boolean {
  if (!speakerOf(said).isBot) return false;
  const isPlain = said.kind !== "review" || said.review.verdict === "commented";
  const opensThread = said.kind === "review" && said.review.comments.some(opensItsThread);
  return (
    isPlain && !opensThread && everyComment(said).every(({ body }) => isStatusNote(readable(body)))
  );
}

function opensItsThread({ answers, isEdit }: InlineComment): boolean {
  return answers.length === 0 && !isEdit;
}
