import { isoTime } from "@homeward/base";
import type { SessionSchema } from "@homeward/openapi";
import type { z } from "zod";
import type { CheckoutGuard } from "../checkout/guard.ts";
import { describeBinding } from "../store/binding.ts";
import type { CatalogEntry } from "../store/catalog.ts";
import { isHidden, isWorking } from "../store/session.ts";
import type { Store } from "../store/store.ts";
import type { Terminals } from "../terminals/terminals.ts";
import type { HoldView } from "../turns/holds.ts";
import type { LiveSessions } from "../turns/live-sessions.ts";
import { PARKED_REASON } from "../turns/permission-waits.ts";
import { joinRows, type Listing, toListing } from "./listing.ts";

type SessionDescription = z.infer<typeof SessionSchema>;

export interface SessionList {
  /** The answer of `GET /sessions`. */
  list(): Promise<Listing>;
  describe(sessionId: string): SessionDescription;
}

interface SessionListOptions {
  store: Store;
  lives: LiveSessions;
  heldFor: CheckoutGuard["heldFor"];
  terminalOf: Terminals["viewOf"];
  holds: HoldView;
  /** Takes in what other programs have done, since a list shows all that came before it. */
  catchUp: () => Promise<unknown>;
}

export function createSessionList(options: SessionListOptions): SessionList {
  const { store, lives, heldFor, terminalOf, holds, catchUp } = options;
  const rows = new WeakMap<CatalogEntry, string>();
  const lists = new WeakMap<readonly CatalogEntry[], Listing>();

  async function list(): Promise<Listing> {
    await catchUp();
    holds.refresh();
    const entries = store.catalog.entries();
    const listing = lists.get(entries) ?? toListing(writeList(entries));
    lists.set(entries, listing);
    return listing;
  }

  function describe(sessionId: string): SessionDescription {
    holds.refresh();
    return describeEntry({
      session: store.sessions.require(sessionId),
      bindings: store.bindings.list(sessionId),
    });
  }

  function writeList(entries: readonly CatalogEntry[]): string {
    const shown = entries
      .filter(({ session }) => !isHidden(session))
      .sort((a, b) => b.session.updatedAt - a.session.updatedAt);
    return `{"sessions":${joinRows(shown, rows, describeEntry)}}`;
  }

  function describeEntry(entry: CatalogEntry): SessionDescription {
    const { session } = entry;
    const live = lives.get(session.id);
    const terminal = terminalOf(session);
    const held = terminal?.held ?? heldFor(session.id);
    const state = live === undefined ? "dormant" : "live";
    return {
      sessionId: session.id,
      title: session.title,
      state: session.archived ? "archived" : state,
      agent: session.agent,
      mode: session.settings?.mode,
      model: session.settings?.model,
      warning: session.settings?.warning,
      sourceType: session.sourceType,
      workspaceCwd: session.workspaceCwd,
      cwd: session.cwd,
      branch: session.branch ?? session.worktree?.branch,
      worktree: session.worktree?.slug,
      createdAt: isoTime(session.createdAt),
      updatedAt: isoTime(session.updatedAt),
      busy: isWorking(session) || held !== undefined || terminal?.shown.state === "busy",
      busyReason: live?.parked ? PARKED_REASON : (live?.waiting?.reason ?? held),
      hold: holds.of(session),
      // An open terminal runs the turns, so no agent of ours has to start.
      startFailure:
        terminal && terminal.shown.state !== "closed" ? undefined : session.startFailure,
      lastFailure: session.lastFailure,
      terminal: terminal?.shown,
      pendingTurns: session.pendingTurns,
      permissions: [...(live?.permissions.values() ?? [])].map((permission) => permission.shown),
      prs: entry.bindings.map(describeBinding),
    };
  }

  return { list, describe };
}
