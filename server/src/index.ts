export { type AgentCommand, createAcpTransport } from "./acp/acp-transport.ts";
export { createDaemon, type Daemon } from "./create-daemon.ts";
export { createGuardedApp } from "./http/guarded-app.ts";
export type { DaemonOptions, WorkspaceOptions } from "./options.ts";
export type {
  Agent,
  AgentListener,
  AgentTransport,
  AgentUpdate,
  Directories,
  LaunchRequest,
  PermissionOutcome,
  PermissionRequest,
  RestoreResult,
} from "./ports.ts";
export { localDirectories } from "./workspaces/local-directories.ts";
