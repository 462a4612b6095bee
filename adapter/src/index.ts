export { type Adapter, type AdapterOptions, createAdapter } from "./adapter.ts";
export type { DaemonAddress } from "./channel-context.ts";
export { type ChannelConfig, channelsSchema } from "./config.ts";
export { webHost } from "./github/api/hosts.ts";
export { type AccessCheck, checkGitHubAccess } from "./github/check-access.ts";
export { httpUrl } from "./http-url.ts";
