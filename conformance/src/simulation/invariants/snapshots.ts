import type { Schemas } from "@homeward/sdk";
import { type Evidence, sessionName } from "../model/evidence.ts";
import type { Deed, StartedSession } from "../play/journal.ts";

/** One session, as a daemon's own snapshot had it and as the story's deeds say that it was. */
interface Comparison {
  name: string;
  session: StartedSession;
  row: Schemas["PrBinding"] | undefined;
  isPartial: boolean;
  /** Undefined where a deed failed, and may or may not have taken effect. */
  isActive: boolean | undefined;
  bound: Map<string, boolean | undefined>;
  deeds: Deed[];
  atMs: number;
}

function* compare(evidence: Evidence): Iterable<Comparison> {
  for (const { route, served, daemon } of evidence.calls) {
    if (route !== "snapshot" || served?.status !== 200) continue;
    const { atMs } = served;
    const { bindings, partial: isPartial } = served.body as Schemas["PrBindings"];
    for (const [id, session] of evidence.sessions) {
      if (session.daemon !== daemon) continue;
      const deeds = evidence.deeds.filter((deed) => deed.sessionId === id && deed.atMs <= atMs);
      const row = bindings.find(({ sessionId }) => sessionId === id);
      yield {
        name: sessionName(evidence, id),
        session,
        row,
        isPartial,
        deeds,
        atMs,
        ...replay(deeds, atMs),
      };
    }
  }
}

function replay(deeds: Deed[], atMs: number): Pick<Comparison, "isActive" | "bound"> {
  const bound = new Map<string, boolean | undefined>();
  let isActive: boolean | undefined = true;
  let mayBeDeleted = false;
  for (const { do: what, url = "", doneAtMs = Infinity } of deeds) {
    const isSure = doneAtMs < atMs;
    if (what === "bind") bound.set(url, isSure ? true : undefined);
    // Whether and when a create binds is for `auto-bound` to judge. It undoes no unbind.
    if (what === "gh-creates" && !bound.has(url)) bound.set(url, undefined);
    // Unbinding what was never bound leaves no tombstone.
    if (what === "unbind" && bound.has(url))
      bound.set(url, isSure && bound.get(url) ? false : undefined);
    if (["archive", "unarchive", "delete"].includes(what)) {
      mayBeDeleted ||= what === "delete";
      isActive = isSure ? what === "unarchive" : undefined;
      if (mayBeDeleted && isActive) isActive = undefined;
    }
  }
  return { isActive, bound };
}

/** A daemon that calls a snapshot complete vouches for every absence in it. */
export function* falseAbsences(evidence: Evidence): Iterable<string> {
  for (const { name, session, row, isPartial, isActive, bound } of compare(evidence)) {
    if (isPartial || !isActive || session.sourceType === "agent") continue;
    for (const [url, isBound] of bound) {
      if (isBound && !row?.prs.some((pr) => pr.url === url))
        yield `a complete snapshot lacks ${name}'s binding to ${url}`;
    }
  }
}

/** What a daemon lists decides where events go, so a wrong row is a wrong target waiting to happen. */
export function* falseRows(evidence: Evidence): Iterable<string> {
  for (const comparison of compare(evidence)) {
    const { name, session, row, isPartial, isActive, bound } = comparison;
    const isHidden = session.sourceType === "agent";
    if (row === undefined) {
      const isReadable = !isPartial || !session.isInOtherWorkspace;
      const hasUnbound = [...bound.values()].includes(false);
      if (isActive && !isHidden && isReadable && hasUnbound)
        yield `a snapshot has no tombstone for ${name}`;
      continue;
    }
    if (isActive === false || isHidden)
      yield `a snapshot lists ${name}, which is archived, deleted or hidden`;
    if (row.prs.some(({ url }) => bound.get(url) === false))
      yield `a snapshot lists a binding that ${name} has unbound`;
    if (row.prs.length > 0 && session.sourceType === "channel" && row.sourceType !== "channel") {
      yield `a snapshot does not say that ${name} is a channel session`;
    }
    if (hasFalseActivity(evidence, comparison))
      yield `a snapshot counts a wake or a relayed turn as ${name}'s activity`;
  }
}

/** A typed turn that had to wait, or ran again after a crash, is activity later than its deed. */
function hasFalseActivity(
  { isInProcess, daemonLapses, shellCalls, deeds: all }: Evidence,
  { row, deeds }: Comparison,
): boolean {
  const mayHaveWaited =
    all.some((deed) => ["hold", "fill", "break-catalog", "terminal", "switch"].includes(deed.do)) ||
    shellCalls.some(({ permission }) => permission !== undefined);
  if (!isInProcess || daemonLapses.length > 0 || mayHaveWaited) return false;
  return Date.parse(row?.updatedAt ?? "") > (deeds.at(-1)?.doneAtMs ?? Infinity);
}
