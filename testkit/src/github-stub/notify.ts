import type { Author, Notification, Subject } from "./model.ts";
import { identify, type State } from "./state.ts";

function mentions(text: string, login: string): boolean {
  return new RegExp(`(?<![\\w/])@${login}(?![\\w-])`, "i").test(text);
}

/** The reason belongs to the thread, not to the activity, and `mention` sticks. */
function reasonFor(state: State, subject: Subject, known: Notification | undefined): string {
  if (known !== undefined && known.reason !== "subscribed") return known.reason;
  if (subject.author?.login === state.login) return "author";
  if (subject.comments.some(({ author }) => author?.login === state.login)) return "comment";
  return "subscribed";
}

/** Tells the stub's own account of activity on a subject, unless that activity is its own. */
export function notify(
  state: State,
  subject: Subject,
  activity: { actor: Author; text?: string; reason?: string },
): void {
  if (activity.actor?.login === state.login) return;
  const known = state.notifications.find((thread) => thread.subject === subject);
  const isMention = known?.reason === "mention" || mentions(activity.text ?? "", state.login);
  const reason = isMention ? "mention" : (activity.reason ?? reasonFor(state, subject, known));
  const news = { reason, unread: true, updatedAtMs: state.clock.now() };
  if (known !== undefined) {
    Object.assign(known, news);
    return;
  }
  const { id } = identify(state, "NT");
  const { repository } = subject;
  state.notifications.push({ id, repository, subject, lastReadAtMs: undefined, ...news });
}
