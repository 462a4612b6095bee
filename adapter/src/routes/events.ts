import { isoTime } from "@homeward/base";
import type { Schemas } from "@homeward/sdk";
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

export function replayEvents(
  running: RunningChannels,
  { eventIds, pr }: Schemas["ReplayRequest"],
): Schemas["ChannelEvent"][] {
  const { database, clock } = running;
  const subjectIds = subjectIdsOf(running, pr);
  const states: (EventState | undefined)[] = eventIds ? [undefined] : ["dead", "waiting"];
  const rows = states.flatMap((state) =>
    listHistory(database, { ids: eventIds, subjectIds, state }),
  );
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
  replay(database, ids, clock.now());
  nudgeAll(running);
  return listHistory(database, { ids }).map(describeEvent);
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
