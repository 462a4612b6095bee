export {
  type BoundSessions,
  type BoundSessionsOptions,
  createBoundSessions,
} from "./bound-sessions/bound-sessions.ts";
export type { DeliveryResult } from "./bound-sessions/deliver-prompt.ts";
export { classifyFailure, type Failure } from "./classify-failure.ts";
export { type Client, type ClientOptions, createClient, type Schemas } from "./client.ts";
export { DaemonError } from "./daemon-error.ts";
export type { components, paths } from "./generated/contract.ts";
export { isEvent } from "./is-event.ts";
export { type StreamOptions, streamEvents } from "./stream-events.ts";
export { unwrap } from "./unwrap.ts";
