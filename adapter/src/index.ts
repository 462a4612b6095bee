export { type Adapter, type AdapterOptions, createAdapter } from "./adapter.ts";
export { type Outlet, summarizeNews } from "./attention/notifier.ts";
export type { DaemonAddress } from "./channels/channel.ts";
export { httpUrl } from "./channels/http-url.ts";
export { isChatPlatform } from "./platforms/chat-platforms.ts";
export {
  checkChatPlatform,
  logInToChatPlatform,
  type PlatformTools,
} from "./platforms/detached.ts";
export { checkGiteaAccess, type GiteaAbility } from "./platforms/gitea/check-access.ts";
export { type GiteaConfig, giteaRoot, isGitea } from "./platforms/gitea/config.ts";
export { webHost } from "./platforms/github/api/hosts.ts";
export { checkGitHubAccess, type GitHubAbility } from "./platforms/github/check-access.ts";
export { checkGitLabAccess, type GitLabAbility } from "./platforms/gitlab/check-access.ts";
export { type GitLabConfig, gitlabRoot } from "./platforms/gitlab/config.ts";
export { type ChannelConfig, channelsSchema } from "./platforms/platforms.ts";
export type { AccessCheck } from "./pulls/forge/forge.ts";
