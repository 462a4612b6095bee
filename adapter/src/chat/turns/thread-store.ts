import type { ChannelContext } from "../../channels/channel.ts";
import type { HeldClient, SessionAddress } from "../../delivery/daemons.ts";

/** A thread's way to its session. */
export interface Route extends SessionAddress {
  thread: string;
  /** Whether the session has had a turn, and so holds a conversation that can be lost. */
  prompted: boolean;
  startedBy: string;
  configuredCwd?: string | undefined;
}

export interface ThreadStore {
  route(thread: string): Route | undefined;
  routeTo(sessionId: string): Route | undefined;
  /** It counts as a use. */
  save(route: Route): void;
  /** Threads that have had no turn since then, and have no message waiting for one. */
  unusedSince(timeMs: number): string[];
  remove(thread: string): void;
  hold(thread: string, client: HeldClient): void;
  /** Oldest first. */
  held(thread: string): HeldClient[];
  release(client: HeldClient): void;
  threadsHoldingClients(): string[];
}

interface Row {
  thread: string;
  session_id: string;
  cwd: string | null;
  daemon: string | null;
  prompted: number;
  started_by: string;
  configured_cwd: string | null;
}

export function createThreadStore(
  { database, clock }: ChannelContext,
  channel: string,
): ThreadStore {
  function find(column: "thread" | "session_id", value: string): Route | undefined {
    const sql = `SELECT * FROM threads WHERE channel = ? AND ${column} = ?`;
    const row = database.get<Row>(sql, channel, value);
    return row && toRoute(row);
  }

  return {
    route: (thread) => find("thread", thread),
    routeTo: (sessionId) => find("session_id", sessionId),
    save(route: Route): void {
      database.run(
        "INSERT OR REPLACE INTO threads VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        channel,
        route.thread,
        route.sessionId,
        route.cwd ?? null,
        route.daemon ?? null,
        Number(route.prompted),
        route.startedBy,
        route.configuredCwd ?? null,
        clock.now(),
      );
    },
    unusedSince: (timeMs) =>
      database
        .all<{ thread: string }>(
          `SELECT thread FROM threads WHERE channel = ?1 AND used_ms < ?2
           EXCEPT SELECT thread FROM messages WHERE channel = ?1 AND ended_ms IS NULL`,
          channel,
          timeMs,
        )
        .map((row) => row.thread),
    remove(thread: string): void {
      database.run("DELETE FROM threads WHERE channel = ? AND thread = ?", channel, thread);
    },
    hold(thread: string, client: HeldClient): void {
      const sql = "INSERT INTO held_clients (channel, thread, client) VALUES (?, ?, ?)";
      database.run(sql, channel, thread, JSON.stringify(client));
    },
    held: (thread) =>
      database
        .all<{ client: string }>(
          "SELECT client FROM held_clients WHERE channel = ? AND thread = ? ORDER BY seq",
          channel,
          thread,
        )
        .map((row) => JSON.parse(row.client)),
    release(client: HeldClient): void {
      const sql = "DELETE FROM held_clients WHERE channel = ? AND client = ?";
      database.run(sql, channel, JSON.stringify(client));
    },
    threadsHoldingClients: () =>
      database
        .all<{ thread: string }>("SELECT thread FROM held_clients WHERE channel = ?", channel)
        .map((row) => row.thread),
  };
}

function toRoute(row: Row): Route {
  return {
    thread: row.thread,
    sessionId: row.session_id,
    cwd: row.cwd ?? undefined,
    daemon: row.daemon ?? undefined,
    prompted: row.prompted === 1,
    startedBy: row.started_by,
    configuredCwd: row.configured_cwd ?? undefined,
  };
}
