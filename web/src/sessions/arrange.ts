import type { Schemas } from "@homeward/sdk";
import type { FindPr } from "../daemon/pr-index.ts";
import { matchSearch } from "../search/match.ts";
import { openTerminalOf } from "../states/activity.ts";

const GROUPS = ["exact", "needs", "active", "rest", "archived"] as const;

type Group = (typeof GROUPS)[number];
type Session = Schemas["Session"];

interface Listed {
  group: Group;
  session: Session;
}

interface Known {
  findPr: FindPr;
  /** The ids of the sessions that the list of what needs the user names. */
  inNeed: { has(sessionId: string): boolean };
}

interface Filter {
  search?: string | undefined;
  archived?: boolean | undefined;
}

/** The sessions to list, by group. Within one they keep the daemon's order, latest first. */
export function arrange(
  sessions: Session[],
  { findPr, inNeed }: Known,
  { search = "", archived = false }: Filter,
): Listed[] {
  // Someone who asks which session had a pull request wants the answer even if it is archived.
  const showsArchived = archived || search.trim() !== "";
  const found = sessions
    .filter(({ state }) => (state === "archived" ? showsArchived : !archived))
    .flatMap((session) => {
      const { sessionId: id, title, branch, worktree, prs } = session;
      const match = matchSearch({ id, texts: [title, branch, worktree], prs }, search, findPr);
      return match ? { session, isExact: match === "exact" } : [];
    });
  const hasPartial = found.some(({ isExact }) => !isExact);
  return found
    .map(({ session, isExact }): Listed => {
      return { group: isExact && hasPartial ? "exact" : groupOf(session, inNeed), session };
    })
    .sort((a, b) => GROUPS.indexOf(a.group) - GROUPS.indexOf(b.group));
}

function groupOf(session: Session, inNeed: Known["inNeed"]): Group {
  const { sessionId, state, pendingTurns } = session;
  if (state === "archived") return "archived";
  if (inNeed.has(sessionId)) return "needs";
  return state === "live" || pendingTurns > 0 || openTerminalOf(session) ? "active" : "rest";
}
