import { isoTime } from "@homeward/base";
import type { Schemas } from "@homeward/sdk";
import { type EventContent, isTransition, wordsOf } from "../github/event-content.ts";
import { type EventState, REASONS } from "../github/inbox/event.ts";
import { type HistoryRow, listHistory, replay } from "../github/inbox/history-store.ts";
import type { Subject } from "../github/observation.ts";
import { type Desk, nudgeAll } from "./desk.ts";
import { findPrs } from "./find-pr.ts";
import { Refusal } from "./refusal.ts";
import { summarize } from "./summary.ts";

const DEFAULT_LIMIT = 100;

interface EventQuery {
  pr?: string;
  state?: EventState;
  before?: number;
  limit?: number;
}

export function listEvents(desk: Desk, { pr, ...filter }: EventQuery): Schemas["ChannelEvent"][] {
  const subjectIds = subjectIdsOf(desk, pr);
  return listHistory(desk.database, { limit: DEFAULT_LIMIT, ...filter, subjectIds }).map(
    describeEvent,
  );
}

export function replayEvents(
  desk: Desk,
  { eventIds, pr }: Schemas["ReplayRequest"],
): Schemas["ChannelEvent"][] {
  const { database, clock } = desk;
  const subjectIds = subjectIdsOf(desk, pr);
  const rows = listHistory(database, {
    ids: eventIds,
    subjectIds,
    state: eventIds ? undefined : "dead",
  });
  for (const id of eventIds ?? []) {
    const state = rows.find((row) => row.id === id)?.state;
    if (state === undefined) throw new Refusal("event_not_found", `No event has the id ${id}.`);
    if (state !== "dead") {
      throw new Refusal(
        "event_not_dead",
        `Event ${id} is ${state}, and only a dead event can be replayed.`,
      );
    }
  }
  const ids = rows.map(({ id }) => id);
  replay(database, ids, clock.now());
  nudgeAll(desk);
  return listHistory(database, { ids }).map(describeEvent);
}

function subjectIdsOf(desk: Desk, pr: string | undefined): number[] | undefined {
  return pr === undefined ? undefined : findPrs(desk, pr).map(({ subject }) => subject.id);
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
    summary: summarize(content),
    state,
    reason,
    explanation: REASONS[reason][1],
    ...(detail && { detail }),
    ...(sessionId && { sessionId }),
    ...(promptId && { promptId }),
    detectedAt: isoTime(row.detectedMs),
    updatedAt: isoTime(row.updatedMs),
  };
}
