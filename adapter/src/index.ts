export { type Adapter, type AdapterOptions, createAdapter } from "./adapter.ts";
export type { DaemonAddress } from "./channels/channel.ts";
export { httpUrl } from "./channels/http-url.ts";
export { checkGiteaAccess, type GiteaAbility } from "./platforms/gitea/check-access.ts";
export { type GiteaConfig, giteaRoot, isGitea } from "./platforms/gitea/config.ts";
export { webHost } from "./platforms/github/api/hosts.ts";
export { checkGitHubAccess, type GitHubAbility } from "./platforms/github/check-access.ts";
export { type ChannelConfig, channelsSchema } from "./platforms/platforms.ts";
export type { AccessCheck } from "./pulls/forge/forge.ts";
