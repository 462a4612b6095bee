import type { Schemas } from "@homeward/sdk";
import { needsOf, type WatchedByUrl } from "../states/needs.ts";
import { matchesSearch } from "./matches-search.ts";

const GROUPS = ["needs", "active", "rest", "archived"] as const;

type Group = (typeof GROUPS)[number];

interface Listed {
  group: Group;
  session: Schemas["Session"];
}

interface Filter {
  search?: string | undefined;
  archived?: boolean | undefined;
}

/** The sessions to list, by group. Within one they keep the daemon's order, latest first. */
export function arrange(
  sessions: Schemas["Session"][],
  watched: WatchedByUrl,
  { search = "", archived = false }: Filter,
): Listed[] {
  // Someone who asks which session had a pull request wants the answer even if it is archived.
  const showsArchived = archived || search.trim() !== "";
  return sessions
    .filter(({ state }) => (state === "archived" ? showsArchived : !archived))
    .filter((session) => matchesSearch(session, search))
    .map((session) => ({ group: groupOf(session, watched), session }))
    .sort((a, b) => GROUPS.indexOf(a.group) - GROUPS.indexOf(b.group));
}

function groupOf(session: Schemas["Session"], watched: WatchedByUrl): Group {
  if (session.state === "archived") return "archived";
  if (needsOf(session, watched).length > 0) return "needs";
  return session.state === "live" || session.pendingTurns > 0 ? "active" : "rest";
}
