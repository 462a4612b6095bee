import { isoTime, within } from "@homeward/base";
import type { Schemas } from "@homeward/sdk";
import { DAEMON_WAIT_MS, followersOf } from "../attention/bindings.ts";
import { oneLine } from "../channels/untrusted-text.ts";
import type { Subject } from "../pulls/forge/observation.ts";
import { type EventState, REASONS, WAITS_FOR_AGENT } from "../pulls/inbox/event.ts";
import { type HistoryRow, listHistory, replay } from "../pulls/inbox/history-store.ts";
import { wordsOf } from "../pulls/kinds/comment.ts";
import { type EventContent, isTransition, summarize } from "../pulls/kinds/kinds.ts";
import { findPrs } from "./find-pr.ts";
import { Refusal } from "./refusal.ts";
import { nudgeAll, type RunningChannels } from "./running-channels.ts";

const DEFAULT_LIMIT = 100;
const MAX_SUMMARY_LENGTH = 140;

interface EventQuery {
  pr?: string;
  state?: EventState;
  before?: number;
  limit?: number;
}

export function listEvents(
  running: RunningChannels,
  { pr, ...filter }: EventQuery,
): Schemas["ChannelEvent"][] {
  const subjectIds = subjectIdsOf(running, pr);
  return listHistory(running.database, { limit: DEFAULT_LIMIT, ...filter, subjectIds }).map(
    describeEvent,
  );
}

export async function replayEvents(
  running: RunningChannels,
  { eventIds, pr }: Schemas["ReplayRequest"],
): Promise<Schemas["ChannelEvent"][]> {
  const { database, clock } = running;
  const subjectIds = subjectIdsOf(running, pr);
  const states: (EventState | undefined)[] = eventIds ? [undefined] : ["dead", "waiting"];
  const find = (): HistoryRow[] =>
    states.flatMap((state) => listHistory(database, { ids: eventIds, subjectIds, state }));
  const unfollowed = await findUnfollowed(running, find());
  // Another replay may have taken some while the daemons were asked.
  const rows = find();
  const ids = rows
    .filter(({ state, reason }) => state === "dead" || WAITS_FOR_AGENT.includes(reason))
    .map(({ id }) => id);
  for (const id of eventIds ?? []) {
    const state = rows.find((row) => row.id === id)?.state;
    if (state === undefined) throw new Refusal("event_not_found", `No event has the id ${id}.`);
    if (!ids.includes(id)) {
      throw new Refusal(
        "event_not_dead",
        `Event ${id} is ${state}, and only a dead event can be replayed.`,
      );
    }
  }
  const stranded = rows.find(({ id }) => unfollowed.has(id));
  const deliverable = ids.filter((id) => !unfollowed.has(id));
  if (stranded && (eventIds || deliverable.length === 0)) throw noFollower(stranded);
  replay(database, deliverable, clock.now());
  nudgeAll(running);
  return listHistory(database, { ids: deliverable }).map(describeEvent);
}

/** The ids of the dead events that a replay would retire for good, as nobody is there to have them. */
async function findUnfollowed(running: RunningChannels, rows: HistoryRow[]): Promise<Set<number>> {
  const dead = rows.filter(({ state, publicLane }) => state === "dead" && publicLane === null);
  const byChannel = running.forges.map(async ({ view }) => {
    const own = dead.filter(({ channel }) => channel === view.name);
    if (own.length === 0) return [];
    // The last poll knows nothing of a session that was archived, or brought back, since then.
    await within(running.clock, DAEMON_WAIT_MS, view.followers.refresh());
    return own.filter(
      ({ subjectId }) => followersOf(view, view.inbox.subjects.get(subjectId)).length === 0,
    );
  });
  return new Set((await Promise.all(byChannel)).flat().map(({ id }) => id));
}

function noFollower({ id, subject }: HistoryRow): Refusal {
  const { repository, number } = JSON.parse(subject) as Subject;
  return new Refusal(
    "no_follower",
    `Event ${id} stays dead, as no session is known to follow ${repository}#${number}. Unarchive its session, or bind another, and replay it then.`,
  );
}

function subjectIdsOf(running: RunningChannels, pr: string | undefined): number[] | undefined {
  return pr === undefined ? undefined : findPrs(running, pr).map(({ subject }) => subject.id);
}

function describeEvent(row: HistoryRow): Schemas["ChannelEvent"] {
  const { id, channel, key, generation, state, reason, detail, sessionId, promptId } = row;
  const content = JSON.parse(row.content) as EventContent;
  const { repository, number, url } = JSON.parse(row.subject) as Subject;
  const words = isTransition(content) ? undefined : wordsOf(content);
  return {
    id,
    channel,
    key,
    generation,
    kind: content.kind,
    repository,
    number,
    url: words?.url ?? url,
    ...(words && { author: words.author.login }),
    summary: oneLine(summarize(content), MAX_SUMMARY_LENGTH),
    state,
    reason,
    explanation: REASONS[reason][1],
    ...(detail && { detail }),
    ...(WAITS_FOR_AGENT.includes(reason) && row.notBeforeMs
      ? { retryAt: isoTime(row.notBeforeMs) }
      : {}),
    ...(sessionId && { sessionId }),
    ...(promptId && { promptId }),
    ...(row.outcome && { outcome: JSON.parse(row.outcome) }),
    detectedAt: isoTime(row.detectedMs),
    updatedAt: isoTime(row.updatedMs),
  };
}
