import { isoTime } from "@homeward/base";
import type { PrBindingSchema } from "@homeward/openapi";
import type { z } from "zod";
import type { Core } from "../core.ts";
import { isHidden } from "../sessions/session.ts";
import { hasSessions, type Workspace } from "../workspaces/workspaces.ts";
import { type CatalogEntry, isBusy } from "./catalog.ts";
import { joinRows, type Listing, toListing } from "./listing.ts";

const rows = new WeakMap<CatalogEntry, string>();
const snapshots = new WeakMap<readonly CatalogEntry[], { basis: string; listing: Listing }>();

/** The answer of `GET /sessions/pr-bindings`. */
export async function takeSnapshot(core: Core): Promise<Listing> {
  await core.workspaces.check();
  const { causes, omit } = await core.hooks.beforeSnapshot();
  for (const cause of causes) core.log.warn({ cause }, "Some bindings could not be read");
  const entries = core.catalog.entries(core);
  const workspaces = core.workspaces.list().filter(hasSessions);
  const basis = JSON.stringify([workspaces, causes, [...omit]]);
  const known = snapshots.get(entries);
  if (known?.basis === basis) return known.listing;
  const readable = entries.filter(({ session }) => !omit.has(session.id));
  const listing = toListing(writeSnapshot(readable, workspaces, causes));
  snapshots.set(entries, { basis, listing });
  return listing;
}

function writeSnapshot(
  entries: readonly CatalogEntry[],
  workspaces: readonly Workspace[],
  otherCauses: readonly string[],
): string {
  const served = new Set(workspaces.map((workspace) => workspace.cwd));
  const listed = entries.filter(
    ({ session }) =>
      session.everBound &&
      !session.archived &&
      !isHidden(session) &&
      served.has(session.workspaceCwd),
  );
  const causes = [...workspaces.flatMap((each) => whyPartial(each, listed) ?? []), ...otherCauses];
  const verdict =
    causes.length === 0
      ? '"partial":false'
      : `"partial":true,"partialReason":${JSON.stringify(causes.join(" "))}`;
  return `{"bindings":${joinRows(listed, rows, describeRow)},${verdict}}`;
}

/** Clones that `homeward run` registered come and go. One that nobody follows from hides nothing. */
function whyPartial(workspace: Workspace, listed: readonly CatalogEntry[]): string | undefined {
  if (workspace.unreadable === undefined) return undefined;
  const fault = `The workspace ${workspace.cwd} cannot be read (${workspace.unreadable}).`;
  if (workspace.configured) return `${fault} Restore it, or take it out of the config file.`;
  const followed = listed.some(
    ({ session, bindings }) => session.workspaceCwd === workspace.cwd && bindings.length > 0,
  );
  return followed ? `${fault} Restore it, or archive its sessions.` : undefined;
}

function describeRow(entry: CatalogEntry): z.infer<typeof PrBindingSchema> {
  const { session, bindings } = entry;
  if (bindings.length === 0) return { sessionId: session.id, prs: [] };
  return {
    sessionId: session.id,
    workspaceCwd: session.workspaceCwd,
    sourceType: session.sourceType,
    updatedAt: isoTime(session.updatedAt),
    prs: bindings.map(({ number, url, state, boundAt }) => ({
      number,
      url,
      state,
      boundAt: isoTime(boundAt),
    })),
    busy: isBusy(entry),
    head: session.head,
    promptedAt: session.promptedAt === undefined ? undefined : isoTime(session.promptedAt),
  };
}
