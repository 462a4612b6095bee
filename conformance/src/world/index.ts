export type { DaemonHost } from "./daemon-host.ts";
export type { CommitFate } from "./disk.ts";
export type { InProcessDaemon } from "./in-process-daemon.ts";
export { type Interceptor, networkError } from "./network.ts";
export { clientOf, type WorldSession } from "./session.ts";
export { createVirtualClock, type VirtualClock } from "./virtual-clock.ts";
export { createWorld, type World, type WorldOptions } from "./world.ts";
