import type { Schemas } from "@homeward/sdk";

/** Under a snapshot that stays partial, this bounds what we remember. */
const MAX_UNLISTED_SESSIONS = 1024;

type Row = Schemas["PrBinding"];

/**
 * What we know of one daemon's sessions after its latest answer. A listed row replaces ours, a
 * tombstone too. A session that a partial answer leaves out may only have been unreadable, so it stays.
 */
export function mergeSnapshot(known: readonly Row[], answer: Schemas["PrBindings"]): Row[] {
  if (!answer.partial) return answer.bindings;
  const listed = new Set(answer.bindings.map((row) => row.sessionId));
  const unlisted = known
    .filter((row) => !listed.has(row.sessionId) && row.prs.length > 0)
    .sort((a, b) => activeAtMs(b) - activeAtMs(a))
    .slice(0, MAX_UNLISTED_SESSIONS)
    // Nobody will tell us when it stops being busy, and an alert would wait for ever.
    .map(({ busy: _, ...row }) => row);
  return [...answer.bindings, ...unlisted];
}

export function activeAtMs(row: Row): number {
  return parseTime(row.updatedAt) ?? 0;
}

export function parseTime(text: string | undefined): number | undefined {
  const timeMs = Date.parse(text ?? "");
  return Number.isNaN(timeMs) ? undefined : timeMs;
}
