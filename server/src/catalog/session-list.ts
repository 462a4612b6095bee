import { isoTime } from "@homeward/base";
import type { SessionSchema } from "@homeward/openapi";
import type { z } from "zod";
import { describeBinding } from "../bindings/binding.ts";
import type { Core } from "../core.ts";
import { isHidden } from "../sessions/session.ts";
import { type CatalogEntry, entryOf, isBusy } from "./catalog.ts";
import { joinRows, type Listing, toListing } from "./listing.ts";

type SessionDescription = z.infer<typeof SessionSchema>;

const rows = new WeakMap<CatalogEntry, string>();
const lists = new WeakMap<readonly CatalogEntry[], Listing>();

/** The answer of `GET /sessions`. */
export async function listSessions(core: Core): Promise<Listing> {
  await core.hooks.beforeSnapshot();
  const entries = core.catalog.entries(core);
  const listing = lists.get(entries) ?? toListing(writeList(core, entries));
  lists.set(entries, listing);
  return listing;
}

export function describeSession(core: Core, sessionId: string): SessionDescription {
  return describeEntry(core, entryOf(core, core.sessions.require(sessionId)));
}

function writeList(core: Core, entries: readonly CatalogEntry[]): string {
  const shown = entries
    .filter(({ session }) => !isHidden(session))
    .sort((a, b) => b.session.updatedAt - a.session.updatedAt);
  return `{"sessions":${joinRows(shown, rows, (entry) => describeEntry(core, entry))}}`;
}

function describeEntry(core: Core, entry: CatalogEntry): SessionDescription {
  const { session } = entry;
  const live = core.live.get(session.id);
  const state = live === undefined ? "dormant" : "live";
  return {
    sessionId: session.id,
    title: session.title,
    state: session.archived ? "archived" : state,
    agent: session.agent,
    sourceType: session.sourceType,
    workspaceCwd: session.workspaceCwd,
    cwd: session.cwd,
    branch: session.branch ?? session.worktree?.branch,
    worktree: session.worktree?.slug,
    createdAt: isoTime(session.createdAt),
    updatedAt: isoTime(session.updatedAt),
    busy: isBusy(entry),
    busyReason: live?.waiting?.reason ?? entry.held,
    pendingTurns: session.pendingTurns,
    permissions: [...(live?.permissions.values() ?? [])].map((permission) => permission.shown),
    prs: entry.bindings.map(describeBinding),
  };
}
