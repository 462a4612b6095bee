export type { DaemonHost } from "./daemon-host.ts";
export type { CommitFate, Disk } from "./disk.ts";
export type { InProcessDaemon } from "./in-process-daemon.ts";
export { type Interceptor, networkError } from "./network.ts";
export { clientOf, startSession, type WorldSession } from "./session.ts";
export { createVirtualClock, untilQuiet, type VirtualClock } from "./virtual-clock.ts";
export { createWorld, createWorldAround, type World, type WorldOptions } from "./world.ts";
