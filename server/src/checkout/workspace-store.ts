import type { Database } from "@homeward/base";

/** The workspaces that were registered through the API. Those of the config file are not stored. */
export interface WorkspaceStore {
  list(): string[];
  add(cwd: string): void;
  remove(cwd: string): void;
}

export function createWorkspaceStore(database: Database): WorkspaceStore {
  return {
    list: () =>
      database
        .all<{ cwd: string }>("SELECT cwd FROM workspaces ORDER BY rowid")
        .map((row) => row.cwd),
    remove(cwd) {
      database.run("DELETE FROM workspaces WHERE cwd = ?", cwd);
    },
    add(cwd) {
      database.run("INSERT OR IGNORE INTO workspaces (cwd) VALUES (?)", cwd);
    },
  };
}
