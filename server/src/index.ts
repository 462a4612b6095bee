export { createAcpTransport } from "./agents/acp/transport.ts";
export type {
  Agent,
  AgentListener,
  AgentTransport,
  LaunchRequest,
} from "./agents/agent.ts";
export { ModelError } from "./agents/agent.ts";
export { qwenChatsFolder } from "./agents/qwen-files.ts";
export { consultAgent } from "./agents/roster.ts";
export { createDaemon, type Daemon, type DaemonOptions } from "./create-daemon.ts";
export { createGuardedApp } from "./http/access.ts";
export { localDirectories } from "./machine/files.ts";
export { type ForgeAccounts, forgeOf } from "./machine/forges/forges.ts";
export { pathOn as pathOnGitea } from "./machine/forges/gitea-servers.ts";
export { projectOn as projectOnGitLab } from "./machine/forges/gitlab-servers.ts";
export { createMachine } from "./machine/local-machine.ts";
export type { Machine } from "./machine/machine.ts";
export { createMemoryMachine } from "./machine/memory-machine.ts";
export type { Repository } from "./machine/remote.ts";
export type { MissedReports } from "./terminals/terminals.ts";
