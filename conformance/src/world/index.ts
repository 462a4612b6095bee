export type { DaemonHost } from "./daemon-host.ts";
export type { CommitFate, Disk } from "./disk.ts";
export type { LesserForge } from "./lesser-forge.ts";
export type { AgentTurn, ShellCall } from "./memory-agent.ts";
export { type Interceptor, networkError, type Send } from "./network.ts";
export { clientOf, startSession, type WorldSession } from "./session.ts";
export { useTextMessages } from "./text-messages.ts";
export { createVirtualClock, untilQuiet } from "./virtual-clock.ts";
export { createWorld, createWorldAround, type World, type WorldOptions } from "./world.ts";
