import { isoTime, type Log } from "@homeward/base";
import type { PrBindingSchema } from "@homeward/openapi";
import type { z } from "zod";
import type { Unread } from "../bindings/sidecars/sidecars.ts";
import type { CheckoutGuard } from "../checkout/guard.ts";
import { hasSessions, type Workspace, type Workspaces } from "../checkout/workspaces.ts";
import type { Catalog, CatalogEntry } from "../store/catalog.ts";
import { isHidden, isWorking } from "../store/session.ts";
import type { Terminals } from "../terminals/terminals.ts";
import type { HoldView, ShownHold } from "../turns/holds.ts";
import type { LiveSessions } from "../turns/live-sessions.ts";
import { joinRows, type Listing, toListing } from "./listing.ts";

export interface Snapshots {
  /** The answer of `GET /sessions/pr-bindings`. */
  take(): Promise<Listing>;
}

interface SnapshotsOptions {
  catalog: Catalog;
  workspaces: Workspaces;
  heldFor: CheckoutGuard["heldFor"];
  terminalOf: Terminals["viewOf"];
  holds: HoldView;
  lives: LiveSessions;
  /** Takes in what other programs have done, since a list shows all that came before it. */
  catchUp: () => Promise<Unread>;
  log: Log;
}

export function createSnapshots(options: SnapshotsOptions): Snapshots {
  const { catalog, workspaces, heldFor, terminalOf, holds, lives, catchUp, log } = options;
  const rows = new WeakMap<CatalogEntry, string>();
  const snapshots = new WeakMap<readonly CatalogEntry[], { basis: string; listing: Listing }>();

  async function take(): Promise<Listing> {
    await workspaces.check();
    const { causes, omit } = await catchUp();
    for (const cause of causes) log.warn({ cause }, "Some bindings could not be read");
    holds.refresh();
    const entries = catalog.entries();
    const places = workspaces.list();
    const basis = JSON.stringify([places, causes, [...omit]]);
    const known = snapshots.get(entries);
    if (known?.basis === basis) return known.listing;
    const readable = entries.filter(({ session }) => !omit.has(session.id));
    const listing = toListing(writeSnapshot(readable, places, causes));
    snapshots.set(entries, { basis, listing });
    return listing;
  }

  function writeSnapshot(
    entries: readonly CatalogEntry[],
    known: readonly Workspace[],
    otherCauses: readonly string[],
  ): string {
    // A session whose workspace is unknown cannot be woken, but it still follows its pull requests.
    const bound = entries.filter(
      ({ session }) => session.everBound && !session.archived && !isHidden(session),
    );
    const barred = new Set(known.filter((each) => !hasSessions(each)).map(({ cwd }) => cwd));
    const listed = bound.filter(({ session }) => !barred.has(session.workspaceCwd));
    const causes = [...known.flatMap((each) => whyPartial(each, bound) ?? []), ...otherCauses];
    const verdict =
      causes.length === 0
        ? '"partial":false'
        : `"partial":true,"partialReason":${JSON.stringify(causes.join(" "))}`;
    return `{"bindings":${joinRows(listed, rows, rowOf)},${verdict}}`;
  }

  function rowOf(entry: CatalogEntry): z.infer<typeof PrBindingSchema> {
    const { session } = entry;
    const isAsking = Boolean(lives.get(session.id)?.permissions.size);
    const terminal = terminalOf(session);
    const { state = "closed" } = terminal?.shown ?? {};
    const inTerminal = state === "closed" ? undefined : lives.get(session.id)?.waiting?.reason;
    const busyReason = terminal?.held ?? inTerminal ?? heldFor(session.id);
    const row = describeRow(entry, isAsking || busyReason !== undefined, holds.of(session));
    if (state === "busy" && row.prs.length > 0) row.busy = true;
    return row.waitsForPerson ? { ...row, busyReason } : row;
  }

  return { take };
}

/** Clones that `homeward run` registered come and go. One that nobody follows from hides nothing. */
function whyPartial(workspace: Workspace, bound: readonly CatalogEntry[]): string | undefined {
  const { cwd, unreadable } = workspace;
  const isFollowedFrom = (): boolean =>
    bound.some(({ session, bindings }) => session.workspaceCwd === cwd && bindings.length > 0);
  if (!hasSessions(workspace)) {
    const fault = `The workspace ${cwd} is not trusted, and its sessions follow pull requests.`;
    return isFollowedFrom() ? `${fault} Trust it, or archive them.` : undefined;
  }
  if (unreadable === undefined) return undefined;
  const fault = `The workspace ${cwd} cannot be read (${unreadable}).`;
  if (workspace.configured) return `${fault} Restore it, or take it out of the config file.`;
  return isFollowedFrom() ? `${fault} Restore it, or archive its sessions.` : undefined;
}

function describeRow(
  entry: CatalogEntry,
  waitsForPerson: boolean,
  hold: ShownHold | undefined,
): z.infer<typeof PrBindingSchema> {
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
    busy: isWorking(session) || waitsForPerson,
    waitsForPerson: waitsForPerson || undefined,
    hold,
    head: session.head,
    promptedAt: session.promptedAt === undefined ? undefined : isoTime(session.promptedAt),
  };
}
