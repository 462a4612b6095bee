import { type PrAddress, parsePrUrl } from "@homeward/base";
import type { Schemas } from "@homeward/sdk";
import type { SessionAddress } from "./daemons.ts";

/** A channel session answers in public, and the other two belong to a machine. */
const NEVER_FOLLOWS = ["channel", "agent", "agent-host"];

/** Under a snapshot that stays partial, this bounds what we remember. */
const MAX_UNLISTED_SESSIONS = 1024;

type Row = Schemas["PrBinding"];

/** One session's binding to one pull request. */
export interface Follower extends SessionAddress {
  daemon: string;
  url: string;
  address: PrAddress;
  activeAtMs: number;
  boundAtMs: number | undefined;
  promptedAtMs: number | undefined;
  busy: boolean | undefined;
  waitsForPerson?: boolean | undefined;
  busyReason?: string | undefined;
  head: string | undefined;
  /** Why a prompt would fail now. */
  hold?: Schemas["Hold"] | undefined;
}

export function mayFollow({ sourceType = "" }: Schemas["PrBinding"]): boolean {
  return !NEVER_FOLLOWS.includes(sourceType);
}

export function followersIn(daemon: string, row: Schemas["PrBinding"]): Follower[] {
  if (!mayFollow(row)) return [];
  return row.prs.flatMap((pr) => {
    const address = parsePrUrl(pr.url);
    if (address === undefined) return [];
    return {
      daemon,
      sessionId: row.sessionId,
      cwd: row.workspaceCwd,
      url: pr.url,
      address,
      activeAtMs: activeAtMs(row),
      boundAtMs: parseTime(pr.boundAt),
      promptedAtMs: parseTime(row.promptedAt),
      busy: row.busy,
      waitsForPerson: row.waitsForPerson,
      busyReason: row.busyReason,
      head: row.head,
      hold: row.hold,
    };
  });
}

/** Most recently active first. A tie goes to the later binding, and then by id, to be repeatable. */
export function byRecency(a: Follower, b: Follower): number {
  return (
    b.activeAtMs - a.activeAtMs ||
    (b.boundAtMs ?? 0) - (a.boundAtMs ?? 0) ||
    (a.sessionId < b.sessionId ? -1 : 1)
  );
}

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
    // Nobody will tell us when it stops being busy or held, and an alert would wait for ever.
    .map(({ busy: _, hold: __, waitsForPerson: ___, ...row }) => row);
  return [...answer.bindings, ...unlisted];
}

function activeAtMs(row: Row): number {
  return parseTime(row.updatedAt) ?? 0;
}

function parseTime(text: string | undefined): number | undefined {
  const timeMs = Date.parse(text ?? "");
  return Number.isNaN(timeMs) ? undefined : timeMs;
}
