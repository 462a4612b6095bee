export { type AgentCommand, createAcpTransport } from "./acp/acp-transport.ts";
export { consultAgent } from "./agents/consult-agent.ts";
export { createDaemon, type Daemon } from "./create-daemon.ts";
export { createGuardedApp } from "./http/guarded-app.ts";
export { createMachine } from "./machine/local-machine.ts";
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
export { qwenChatsFolder } from "./sidecars/chats-folder.ts";
export { localDirectories } from "./workspaces/local-directories.ts";
