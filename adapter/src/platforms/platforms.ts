import { z } from "zod";
import type { Channel, ChannelContext } from "../channels/channel.ts";
import { moduleSchema } from "../chat/config.ts";
import { giteaSchema } from "./gitea/config.ts";
import { createGiteaChannel } from "./gitea/forge.ts";
import type { ReadGhToken } from "./github/channel.ts";
import { createGitHubChannel } from "./github/channel.ts";
import { githubSchema } from "./github/config.ts";
import { gitlabSchema } from "./gitlab/config.ts";
import { createModuleChannel } from "./module/channel.ts";
import { telegramSchema } from "./telegram/config.ts";

const channelSchema = z.discriminatedUnion("type", [
  githubSchema,
  giteaSchema,
  telegramSchema,
  gitlabSchema,
  moduleSchema,
]);

/** The config file's `channels`: each channel's settings, by a name of the user's choosing. */
export const channelsSchema = z.record(z.string(), channelSchema);

export type ChannelConfig = z.output<typeof channelSchema>;

export interface Loaders {
  readGhToken?: ReadGhToken;
  /** Imports a third party's channel, as the config file names it. */
  loadModule?: (specifier: string) => Promise<unknown>;
}

/** A platform's library is loaded only if its channel is configured. */
export async function createChannel(
  config: ChannelConfig,
  context: ChannelContext,
  { readGhToken, loadModule = (specifier) => import(specifier) }: Loaders,
): Promise<Channel> {
  switch (config.type) {
    case "github":
      return createGitHubChannel(config, context, readGhToken);
    case "gitea":
    case "forgejo":
      return createGiteaChannel(config, context);
    case "telegram":
      return (await import("./telegram/channel.ts")).createTelegramChannel(config, context);
    case "gitlab":
      return (await import("./gitlab/channel.ts")).createGitLabChannel(config, context);
    case "module":
      return createModuleChannel(config, context, loadModule);
  }
}
