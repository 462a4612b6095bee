import { z } from "zod";
import type { Channel, ChannelContext } from "../channels/channel.ts";
import type { Credentials } from "../chat/platform.ts";
import type { Forge } from "../pulls/forge/forge.ts";
import { CHAT_SCHEMAS, type LoadModule, loadPlatform } from "./chat-platforms.ts";
import { giteaSchema } from "./gitea/config.ts";
import { createGitHubChannel, type ReadGhToken } from "./github/channel.ts";
import { githubSchema } from "./github/config.ts";
import { gitlabSchema } from "./gitlab/config.ts";

const channelSchema = z.discriminatedUnion("type", [
  githubSchema,
  giteaSchema,
  gitlabSchema,
  ...CHAT_SCHEMAS,
]);

/** The config file's `channels`: each channel's settings, by a name of the user's choosing. */
export const channelsSchema = z.record(z.string(), channelSchema);

export type ChannelConfig = z.output<typeof channelSchema>;

export interface Loaders {
  readGhToken?: ReadGhToken;
  /** Takes abilities from GitHub, so that a simulation can run the pipeline as other forges do. */
  limitForge?: ((forge: Forge) => Forge) | undefined;
  loadModule?: LoadModule;
  /** What `homeward login` has stored for a channel. */
  readCredentials?: (channel: string) => Credentials | undefined;
}

/** A platform's library is loaded only if its channel is configured. */
export async function createChannel(
  config: ChannelConfig,
  context: ChannelContext,
  {
    readGhToken,
    limitForge,
    readCredentials,
    loadModule = (specifier) => import(specifier),
  }: Loaders,
): Promise<Channel> {
  switch (config.type) {
    case "github":
      return createGitHubChannel(config, context, readGhToken, limitForge);
    case "gitea":
    case "forgejo":
      return (await import("./gitea/forge.ts")).createGiteaChannel(config, context);
    case "gitlab":
      return (await import("./gitlab/channel.ts")).createGitLabChannel(config, context);
    default: {
      const { createChatChannel } = await import("../chat/chat-channel.ts");
      const createPlatform = await loadPlatform(config, context.name, loadModule);
      return createChatChannel(config, context, createPlatform, readCredentials);
    }
  }
}
