import type { Clock, Connection, Log } from "@homeward/base";
import type { MiddlewareHandler } from "hono";
import type { Machine } from "./machine/machine.ts";
import type { AgentTransport, Directories } from "./ports.ts";

export interface WorkspaceOptions {
  /** An absolute path. */
  cwd: string;
  trusted: boolean;
  /** Qwen Code's chats folder for this workspace, as a second source of bindings. */
  sidecars?: string | undefined;
}

export interface DaemonOptions {
  connection: Connection;
  clock: Clock;
  newId: () => string;
  log: Log;
  agents: AgentTransport;
  directories: Directories;
  /** Git, gh and the disk. Without it there are no worktrees, and only a person binds. */
  machine?: Machine | undefined;
  /** The bearer token that every request must carry. */
  token: string;
  /** The second secret, with which a channel marks a prompt as relayed. */
  relayCredential: string;
  /** The first is the primary. More can be registered while the daemon runs. */
  workspaces: readonly WorkspaceOptions[];
  /** Names besides the local ones that `Host` and `Origin` may carry. */
  allowedHosts?: readonly string[] | undefined;
  /** The agent of a session that names none. Default: the transport's first. */
  defaultAgent?: string | undefined;
  maxPendingTurns?: number | undefined;
  maxLiveSessions?: number | undefined;
  /** Runs after the `Host` check and before the token check, to serve the page's files. */
  page?: MiddlewareHandler | undefined;
  /** What the caller mounts on `app`, for `GET /capabilities` to name. */
  features?: readonly string[] | undefined;
  /**
   * Runs `work` once the requests that have already arrived are read, so that they share a commit.
   * Default: `setImmediate`. A simulation passes `queueMicrotask`.
   */
  defer?: ((work: () => void) => void) | undefined;
}
