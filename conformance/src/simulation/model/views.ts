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
  /** Every daemon answered in full. */
  isComplete: boolean;
  candidates: Candidate[];
}

type Row = Schemas["PrBinding"];

const NOT_CANDIDATES = ["channel", "agent", "agent-host"];

export function saysGone({ route, heard }: Call): boolean {
  const code = fieldOf(heard, "code");
  const isUnknown = ["resume", "settle"].includes(route) && heard?.status === 404;
  return (isUnknown && code !== undefined) || code === "session_archived";
}

function readRows(call: Call): { rows: Row[]; isComplete: boolean } {
  const listed = fieldOf(call.heard, "bindings");
  if (!Array.isArray(listed)) return { rows: [], isComplete: false };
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
function roundsOf(calls: Call[]): Call[][] {
  const rounds: Call[][] = [];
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
  const gone = calls.filter(saysGone);
  let previousMs = 0;

  return roundsOf(calls).map((round) => {
    const askedAtMs = Math.min(...round.map((call) => call.sentAtMs));
    const isSincePrevious = (atMs: number): boolean => atMs >= previousMs && atMs < askedAtMs;
    if (lapses.some(({ died, atMs }) => died && isSincePrevious(atMs))) known.clear();
    for (const call of gone)
      if (isSincePrevious(call.endedAtMs)) known.delete(call.sessionId ?? "");
    previousMs = askedAtMs;
    // A hold counts only while a snapshot shows it.
    for (const entry of known.values()) entry.row = { ...entry.row, hold: undefined };

    const wholeAnswers = round.filter((call) => {
      const { rows, isComplete } = readRows(call);
      for (const [id, { daemon }] of known)
        if (isComplete && daemon === call.daemon) known.delete(id);
      for (const row of rows) known.set(row.sessionId, { daemon: call.daemon, row });
      return isComplete;
    });
    return {
      step: round[0]?.step ?? 0,
      askedAtMs,
      atMs: Math.max(...round.map((call) => call.endedAtMs)),
      isComplete: wholeAnswers.length === setUp.daemons,
      candidates: [...known.values()].flatMap(({ row }) => candidatesIn(row)),
    };
  });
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
