import type { Approvals } from "../../core/approvals.ts";
import { isOutOfReach, type Outcome, success } from "../api/answer.ts";
import type { GitHubClient } from "../api/github-api.ts";
import { type Said, wordsOf } from "../event-content.ts";
import type { Inbox } from "../inbox/inbox.ts";
import type { PublicLaneConfig } from "./config.ts";
import { rulesFor } from "./groups.ts";
import { chooseLanes, passesFilter } from "./lanes.ts";
import { markRead, type Thread } from "./notifications.ts";
import { readActivity } from "./thread-activity.ts";

export interface ThreadTaker {
  api: GitHubClient;
  inbox: Inbox;
  approvals: Approvals;
  config: PublicLaneConfig;
}

/** `unapproved`: it has something for us, in a repository that waits for `homeward allow`. */
export type Taken = "done" | "unapproved";

/** Stores what the lane takes from one thread, and only then marks that thread read. */
export async function takeThread(
  { api, inbox, approvals, config }: ThreadTaker,
  thread: Thread,
  viewer: string,
  sinceMs: number,
): Promise<Outcome<Taken>> {
  const { reason, repository } = thread;
  const { reasonFilter } = config;
  const { access, requireMention } = rulesFor(config, repository, approvals.isApproved);
  if (access === "refused" || !passesFilter(reason, reasonFilter)) return success("done");

  const activity = await readActivity(api, thread, viewer, sinceMs);
  if (!activity.ok) return isOutOfReach(activity) ? success("done") : activity;
  const taken = chooseLanes(activity.value.said, { viewer, reason, reasonFilter, requireMention });
  if (taken.length === 0) return success("done");
  if (access === "unapproved") {
    approvals.request(repository);
    return success("unapproved");
  }

  inbox.transaction(() => {
    const subjectId = inbox.subjects.save(activity.value.subject);
    for (const { said, lane } of taken)
      inbox.events.recordSaid(subjectId, said, { publicLane: lane });
  });
  if (!taken.some(({ said }) => madeUnread(said, thread))) return success("done");
  const marked = await markRead(api.http, thread);
  return marked.ok || isOutOfReach(marked) ? success("done") : marked;
}

/** An event that we stored earlier is no reason to mark read what has come since. */
function madeUnread(said: Said, { unread, updatedAtMs, lastReadAtMs = 0 }: Thread): boolean {
  const { createdAtMs } = wordsOf(said);
  return unread && (createdAtMs > lastReadAtMs || createdAtMs >= updatedAtMs);
}
