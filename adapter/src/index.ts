export { type Adapter, type AdapterOptions, createAdapter } from "./adapter.ts";
export type { DaemonAddress } from "./channels/channel.ts";
export { httpUrl } from "./channels/http-url.ts";
export { webHost } from "./platforms/github/api/hosts.ts";
export { type AccessCheck, checkGitHubAccess } from "./platforms/github/check-access.ts";
export { type ChannelConfig, channelsSchema } from "./platforms/platforms.ts";
