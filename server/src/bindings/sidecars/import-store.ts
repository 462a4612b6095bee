import type { Database } from "@homeward/base";
import type { SidecarPr } from "./read-chat.ts";

/** What was last taken from one of Qwen Code's sessions. It outlives our record of that session. */
interface Import {
  agentSessionId: string;
  folder: string;
  prs: SidecarPr[];
  /** We archived the session because its files had left the folder. */
  hasLeft: boolean;
}

export interface ImportStore {
  find(agentSessionId: string): Import | undefined;
  list(): Import[];
  put(record: Import): void;
}

interface ImportRow {
  agent_session_id: string;
  folder: string;
  prs: string;
  has_left: number;
}

export function createImportStore(database: Database): ImportStore {
  return {
    find(agentSessionId: string): Import | undefined {
      const sql = "SELECT * FROM sidecar_imports WHERE agent_session_id = ?";
      const row = database.get<ImportRow>(sql, agentSessionId);
      return row && toImport(row);
    },
    list: () => database.all<ImportRow>("SELECT * FROM sidecar_imports").map(toImport),
    put({ agentSessionId, folder, prs, hasLeft }: Import): void {
      const sql = "INSERT OR REPLACE INTO sidecar_imports VALUES (?, ?, ?, ?)";
      database.run(sql, agentSessionId, folder, JSON.stringify(prs), Number(hasLeft));
    },
  };
}

function toImport(row: ImportRow): Import {
  return {
    agentSessionId: row.agent_session_id,
    folder: row.folder,
    prs: JSON.parse(row.prs),
    hasLeft: row.has_left === 1,
  };
}
