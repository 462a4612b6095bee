import type { Clock, Database } from "@homeward/base";
import {
  addToList,
  type Binding,
  type BindingSource,
  describeBinding,
  faultOf,
  keyOf,
  type LinkedIssues,
  type ListChange,
  type PrOffer,
  type PrState,
} from "./binding.ts";
import type { TranscriptStore } from "./transcript-store.ts";

/** `automatic`: no person asked for this change, so it never undoes one that a person made. */
interface Cause {
  automatic?: boolean;
}

/** Each change is one transaction, is told in the transcript, and writes nothing if nothing differs. */
export interface BindingStore {
  list(sessionId: string): Binding[];
  /** By session. */
  listAll(): Map<string, Binding[]>;
  /** Offers that break the URL rule are passed over. */
  bind(sessionId: string, offers: readonly PrOffer[], cause?: Cause): ListChange;
  unbind(sessionId: string, url: string, cause?: Cause): void;
  /** Gives the session a row in the snapshot even if it has no bindings: a tombstone. */
  markEverBound(sessionId: string): void;
  /** Refreshes one pull request in every session, in place. */
  setState(url: string, state: PrState, issues?: LinkedIssues): void;
  /** Gives a stored link another spelling in every session, in place, or with none removes it. */
  relink(url: string, instead: string | undefined): void;
}

interface StoreOptions {
  database: Database;
  clock: Clock;
  changed: (sessionId: string) => void;
  transcript: TranscriptStore;
}

export function createBindingStore(options: StoreOptions): BindingStore {
  const { database, clock, changed, transcript } = options;

  function list(sessionId: string): Binding[] {
    const sql = "SELECT * FROM bindings WHERE session_id = ? ORDER BY position";
    return database.all<BindingRow>(sql, sessionId).map(toBinding);
  }

  function listAll(): Map<string, Binding[]> {
    const rows = database.all<BindingRow>("SELECT * FROM bindings ORDER BY session_id, position");
    const groups = Map.groupBy(rows, (row) => row.session_id);
    return new Map(groups.entries().map(([sessionId, own]) => [sessionId, own.map(toBinding)]));
  }

  function replace(sessionId: string, bindings: readonly Binding[]): void {
    const prs = bindings.map(describeBinding);
    if (JSON.stringify(prs) === JSON.stringify(list(sessionId).map(describeBinding))) return;
    database.transaction(() => {
      database.run("DELETE FROM bindings WHERE session_id = ?", sessionId);
      for (const [position, binding] of bindings.entries()) insert(sessionId, position, binding);
      markEverBound(sessionId);
      transcript.append(sessionId, "session_metadata_updated", { prs });
    });
  }

  function insert(sessionId: string, position: number, binding: Binding): void {
    database.run(
      `INSERT INTO bindings (session_id, key, position, number, url, state, source, issues, bound_at)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
      sessionId,
      binding.key,
      position,
      binding.number,
      binding.url,
      binding.state ?? null,
      binding.source ?? null,
      binding.issues === undefined ? null : JSON.stringify(binding.issues),
      binding.boundAt,
    );
  }

  function markEverBound(sessionId: string): void {
    database.run("UPDATE sessions SET ever_bound = 1 WHERE id = ? AND NOT ever_bound", sessionId);
    changed(sessionId);
  }

  function wasUnbound(sessionId: string, url: string): boolean {
    const sql = "SELECT 1 FROM unbindings WHERE session_id = ? AND key = ?";
    return database.get(sql, sessionId, keyOf(url)) !== undefined;
  }

  function bind(sessionId: string, offers: readonly PrOffer[], cause: Cause = {}): ListChange {
    const { automatic = false } = cause;
    const taken = offers
      .filter((offer) => faultOf(offer) === undefined)
      .filter((offer) => !automatic || !wasUnbound(sessionId, offer.url));
    const change = addToList(list(sessionId), taken, { automatic, now: clock.now() });
    database.transaction(() => {
      replace(sessionId, change.list);
      for (const { url } of automatic ? [] : taken) {
        database.run(
          "DELETE FROM unbindings WHERE session_id = ? AND key = ?",
          sessionId,
          keyOf(url),
        );
      }
    });
    return change;
  }

  function unbind(sessionId: string, url: string, cause: Cause = {}): void {
    const key = keyOf(url);
    const others = list(sessionId).filter((binding) => binding.key !== key);
    database.transaction(() => {
      replace(sessionId, others);
      if (cause.automatic) return;
      database.run(
        "INSERT OR IGNORE INTO unbindings (session_id, key) VALUES (?, ?)",
        sessionId,
        key,
      );
    });
  }

  function setState(url: string, state: PrState, issues?: LinkedIssues): void {
    changeEverywhere(url, (binding) => [{ ...binding, state, issues: issues ?? binding.issues }]);
  }

  function relink(url: string, instead: string | undefined): void {
    changeEverywhere(url, (binding) => {
      if (binding.url !== url) return [binding];
      return instead === undefined ? [] : [{ ...binding, url: instead }];
    });
  }

  function changeEverywhere(url: string, change: (binding: Binding) => Binding[]): void {
    const key = keyOf(url);
    const rows = database.all<BindingRow>("SELECT * FROM bindings WHERE key = ?", key);
    database.transaction(() => {
      for (const { session_id: id } of rows) {
        replace(
          id,
          list(id).flatMap((binding) => (binding.key === key ? change(binding) : [binding])),
        );
      }
    });
  }

  return { list, listAll, bind, unbind, markEverBound, setState, relink };
}

interface BindingRow {
  session_id: string;
  key: string;
  number: number;
  url: string;
  state: PrState | null;
  source: BindingSource | null;
  issues: string | null;
  bound_at: number;
}

function toBinding(row: BindingRow): Binding {
  return {
    key: row.key,
    number: row.number,
    url: row.url,
    state: row.state ?? undefined,
    source: row.source ?? undefined,
    boundAt: row.bound_at,
    issues: row.issues === null ? undefined : JSON.parse(row.issues),
  };
}
