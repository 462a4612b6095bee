import type { Database } from "@homeward/base";
import type { Schemas } from "@homeward/sdk";

/** An agent's request. The tool's raw input is never stored or shown. */
export interface AskedPermission {
  requestId: string;
  promptId: string | undefined;
  title: string;
  /** The whole command, or the paths and the diff. A daemon may send none. */
  details: string;
  options: Schemas["PermissionRequest"]["options"];
}

/** A request that its owner has been shown, with the label and task name captured then. */
export interface PendingPermission extends Omit<AskedPermission, "details"> {
  thread: string;
  owner: string;
  label: string | undefined;
  taskName: string | undefined;
  shownAtMs: number;
}

export interface PermissionStore {
  add(request: PendingPermission): void;
  remove(request: PendingPermission): void;
  inThread(thread: string): PendingPermission[];
  ownedBy(owner: string): PendingPermission[];
  threads(): string[];
}

export function createPermissionStore(database: Database, channel: string): PermissionStore {
  function select(column: "thread" | "owner", value: string): PendingPermission[] {
    const sql = `SELECT request FROM permission_requests WHERE channel = ? AND ${column} = ? ORDER BY rowid`;
    return database
      .all<{ request: string }>(sql, channel, value)
      .map((row) => JSON.parse(row.request));
  }

  return {
    add(request: PendingPermission): void {
      database.run(
        "INSERT OR REPLACE INTO permission_requests VALUES (?, ?, ?, ?, ?)",
        channel,
        request.thread,
        request.requestId,
        request.owner,
        JSON.stringify(request),
      );
    },
    remove({ thread, requestId }: PendingPermission): void {
      database.run(
        "DELETE FROM permission_requests WHERE channel = ? AND thread = ? AND request_id = ?",
        channel,
        thread,
        requestId,
      );
    },
    inThread: (thread) => select("thread", thread),
    ownedBy: (owner) => select("owner", owner),
    threads: () =>
      database
        .all<{ thread: string }>(
          "SELECT thread FROM permission_requests WHERE channel = ?",
          channel,
        )
        .map((row) => row.thread),
  };
}
