import { SECOND_MS } from "@homeward/base";
import type { Schemas } from "@homeward/sdk";
import { type Call, fieldOf } from "../play/journal.ts";
import type { Played } from "../play/play.ts";

export interface Candidate {
  sessionId: string;
  subject: number;
  url: string;
  activeAtMs: number;
  boundAtMs: number | undefined;
  head: string | undefined;
  isBusy: boolean;
  /** It is held for a fault of its agent or model. */
  isHeld: boolean;
  /** Its history is gone, so any other follower comes first. */
  isLost: boolean;
}

/** What the adapter had been told of the bindings, after one round of snapshots. */
export interface View {
  step: number;
  askedAtMs: number;
  atMs: number;
  /** Some daemon gave a list. Otherwise the candidates are only what was known before. */
  isAnswered: boolean;
  /** Every daemon answered in full. */
  isComplete: boolean;
  candidates: Candidate[];
}

type Row = Schemas["PrBinding"];
type Round = [Call, ...Call[]];
type Moment = [atMs: number, happen: () => unknown];

/** One of several daemons is waited for no longer. Its answer then counts from a later round on. */
const SLOW_DAEMON_MS = 2 * SECOND_MS;
const NOT_CANDIDATES = ["channel", "agent", "agent-host"];

export function saysGone({ route, heard }: Call): boolean {
  const code = fieldOf(heard, "code");
  const isUnknown = ["resume", "settle"].includes(route) && heard?.status === 404;
  return (isUnknown && code !== undefined) || code === "session_archived";
}

function readRows(call: Call): { rows: Row[]; isComplete: boolean } | undefined {
  const listed = fieldOf(call.heard, "bindings");
  if (!Array.isArray(listed)) return undefined;
  const rows = listed.filter((row: Row) => row.prs.every(({ url }) => url !== undefined));
  return {
    rows,
    isComplete: rows.length === listed.length && fieldOf(call.heard, "partial") === false,
  };
}

function candidatesIn(row: Row): Candidate[] {
  if (NOT_CANDIDATES.includes(row.sourceType ?? "")) return [];
  return row.prs.map(({ number, url, boundAt }) => ({
    sessionId: row.sessionId,
    subject: number - 1,
    url,
    activeAtMs: Date.parse(row.updatedAt ?? ""),
    boundAtMs: boundAt === undefined ? undefined : Date.parse(boundAt),
    head: row.head,
    isBusy: row.busy === true,
    isHeld: row.hold !== undefined,
    isLost: row.hold?.cause === "lost_history",
  }));
}

/** Several daemons are asked together. A new round begins when one of them is asked again. */
function roundsOf(calls: Call[]): Round[] {
  const rounds: Round[] = [];
  for (const call of calls.filter(({ route }) => route === "snapshot")) {
    const round = rounds.at(-1);
    const joins = round?.every(
      ({ daemon, sentAtMs }) => daemon !== call.daemon && call.sentAtMs === sentAtMs + 1,
    );
    if (joins) round?.push(call);
    else rounds.push([call]);
  }
  return rounds;
}

/**
 * A complete answer replaces what was known of its daemon, and any other only the rows that it lists.
 * A session that answers gone is forgotten, and an adapter that dies forgets everything.
 */
export function readViews({ calls, lapses, setUp }: Played): View[] {
  const known = new Map<string, { daemon: number | undefined; row: Row }>();
  const [answered, whole] = [new Set<Call>(), new Set<Call>()];
  const deaths = lapses.filter(({ died }) => died).map(({ atMs }) => atMs);
  const views: View[] = [];

  function hear(call: Call): void {
    const answer = readRows(call);
    if (!answer || deaths.some((atMs) => atMs >= call.sentAtMs && atMs < call.endedAtMs)) return;
    answered.add(call);
    if (answer.isComplete) whole.add(call);
    for (const [id, entry] of known) {
      if (entry.daemon !== call.daemon) continue;
      if (answer.isComplete) known.delete(id);
      // A hold ends with the first answer that does not show it.
      else entry.row = { ...entry.row, hold: undefined };
    }
    for (const row of answer.rows) known.set(row.sessionId, { daemon: call.daemon, row });
  }

  function endOf(round: Round): Moment {
    const { step, sentAtMs: askedAtMs } = round[0];
    const limitMs = setUp.daemons > 1 ? askedAtMs + SLOW_DAEMON_MS : Infinity;
    const atMs = Math.min(limitMs, Math.max(...round.map((call) => call.endedAtMs)));
    const take = (): View => ({
      ...{ step, askedAtMs, atMs },
      isAnswered: round.some((call) => answered.has(call)),
      isComplete: round.filter((call) => whole.has(call)).length === setUp.daemons,
      candidates: [...known.values()].flatMap(({ row }) => candidatesIn(row)),
    });
    return [atMs, () => views.push(take())];
  }

  const rounds = roundsOf(calls);
  // Those of one millisecond keep this order.
  const moments: Moment[] = [
    ...rounds.flat().map((call): Moment => [call.endedAtMs, () => hear(call)]),
    ...rounds.map(endOf),
    ...calls
      .filter(saysGone)
      .map(({ endedAtMs, sessionId = "" }): Moment => [endedAtMs, () => known.delete(sessionId)]),
    ...deaths.map((atMs): Moment => [atMs, () => known.clear()]),
  ];
  for (const [, happen] of moments.sort(([a], [b]) => a - b)) happen();
  return views;
}

/** The view's candidates for a subject, less those that had answered gone in its step by `atMs`. */
export function candidatesFor(
  calls: Call[],
  view: View,
  subject: number,
  atMs: number,
): Candidate[] {
  const gone = calls.filter(
    (call) => call.step === view.step && call.endedAtMs <= atMs && saysGone(call),
  );
  return view.candidates.filter(
    (candidate) =>
      candidate.subject === subject &&
      !gone.some(({ sessionId }) => sessionId === candidate.sessionId),
  );
}

/** Whether no complete view between the two times was without this URL. */
export function staysListed(views: View[], url: string, fromMs: number, untilMs: number): boolean {
  return views.every(
    ({ isComplete, askedAtMs, atMs, candidates }) =>
      !isComplete ||
      atMs < fromMs ||
      askedAtMs > untilMs ||
      candidates.some((each) => each.url === url),
  );
}
