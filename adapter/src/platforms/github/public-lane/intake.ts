import type { Approvals } from "../../../channels/senders.ts";
import { type Answer, type Failure, isOutOfReach, success } from "../../../pulls/forge/answer.ts";
import { isSecondOver } from "../../../pulls/forge/time.ts";
import type { Inbox } from "../../../pulls/inbox/inbox.ts";
import { type Said, wordsOf } from "../../../pulls/kinds/comment.ts";
import type { GitHub } from "../forge.ts";
import { type PublicLaneConfig, rulesFor } from "../public-lane-config.ts";
import { chooseAddressed, passesFilter } from "./addressed.ts";
import { markRead, type Thread } from "./notifications.ts";
import { readActivity } from "./thread-activity.ts";

/** More is an outage, in which each further thread could cost a whole time-out. */
const MAX_FAILURES_IN_A_ROW = 5;

export interface ThreadTaker {
  api: GitHub;
  inbox: Inbox;
  approvals: Approvals;
  config: PublicLaneConfig;
}

/** `unapproved`: it has something for us, in a repository that waits for `homeward allow`. */
type Taken = "done" | "unapproved";

/** Its times are by GitHub's clock. */
interface Reading {
  viewer: string;
  sinceMs: number;
  askedAtMs: number;
}

interface Intake {
  /** Takes each thread that has changed. One that fails holds up no other, but fails the whole. */
  takeAll(threads: Thread[], reading: Reading): Promise<Answer<Taken>>;
  /** Whether a thread waits in a repository that has been allowed since. */
  hasNewlyApproved(): boolean;
}

interface Seen {
  thread: Thread;
  taken: Taken;
}

export function createIntake(taker: ThreadTaker): Intake {
  // This only saves requests. After a restart, the inbox's keys drop what is read again.
  let seen = new Map<string, Seen>();

  function isNewlyApproved({ thread, taken }: Seen): boolean {
    return taken === "unapproved" && taker.approvals.isApproved(thread.repository);
  }

  function unchanged({ id, updatedAtMs }: Thread): Answer<Taken> | undefined {
    const known = seen.get(id);
    const isSame = known?.thread.updatedAtMs === updatedAtMs && !isNewlyApproved(known);
    return isSame ? success(known.taken) : undefined;
  }

  async function takeAll(threads: Thread[], reading: Reading): Promise<Answer<Taken>> {
    const next = new Map<string, Seen>();
    let failed: Failure | undefined;
    let failuresInARow = 0;
    let overall: Taken = "done";

    async function take(thread: Thread): Promise<Answer<Taken>> {
      if (failed && failuresInARow >= MAX_FAILURES_IN_A_ROW) return failed;
      const outcome = await takeThread(taker, thread, reading.viewer, reading.sinceMs);
      failuresInARow = outcome.ok ? 0 : failuresInARow + 1;
      return outcome;
    }

    for (const thread of threads) {
      const outcome = unchanged(thread) ?? (await take(thread));
      if (!outcome.ok) {
        failed = outcome;
        continue;
      }
      if (outcome.value === "unapproved") overall = outcome.value;
      if (isSecondOver(thread.updatedAtMs, reading.askedAtMs)) {
        next.set(thread.id, { thread, taken: outcome.value });
      }
    }
    seen = next;
    return failed ?? success(overall);
  }

  return { takeAll, hasNewlyApproved: () => seen.values().some(isNewlyApproved) };
}

/** Stores what the lane takes from one thread, and only then marks that thread read. */
async function takeThread(
  { api, inbox, approvals, config }: ThreadTaker,
  thread: Thread,
  viewer: string,
  sinceMs: number,
): Promise<Answer<Taken>> {
  const { reason, repository } = thread;
  const { reasonFilter } = config;
  const { access, requireMention } = rulesFor(config, repository, approvals.isApproved);
  if (access === "refused" || !passesFilter(reason, reasonFilter)) return success("done");

  const activity = await readActivity(api, thread, viewer, sinceMs);
  if (!activity.ok) return isOutOfReach(activity) ? success("done") : activity;
  const taken = chooseAddressed(activity.value.said, {
    viewer,
    reason,
    reasonFilter,
    requireMention,
  });
  if (taken.length === 0) return success("done");
  if (access === "unapproved") {
    approvals.request(repository);
    return success("unapproved");
  }

  inbox.transaction(() => {
    const subjectId = inbox.subjects.save(activity.value.subject);
    for (const { said, grouping } of taken)
      inbox.events.recordSaid(subjectId, said, { publicLane: grouping });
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
