import type { Database } from "@homeward/base";
import type { AgentProcess } from "./agent.ts";

/** The agents that may be running, so that the next daemon can end those that this one leaves. */
export interface ProcessStore {
  list(): (AgentProcess & { sessionId: string })[];
  add(sessionId: string, process: AgentProcess): void;
  remove(process: AgentProcess): void;
}

export function createProcessStore(database: Database): ProcessStore {
  return {
    list: () =>
      database.all(
        "SELECT pid, start_time AS startTime, session_id AS sessionId FROM agent_processes",
      ),
    add(sessionId, { pid, startTime }) {
      const sql = "REPLACE INTO agent_processes (pid, start_time, session_id) VALUES (?, ?, ?)";
      database.run(sql, pid, startTime, sessionId);
    },
    remove({ pid, startTime }) {
      database.run("DELETE FROM agent_processes WHERE pid = ? AND start_time = ?", pid, startTime);
    },
  };
}
