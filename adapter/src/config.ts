import { z } from "zod";
import { moduleSchema } from "./chat/config.ts";
import { githubSchema } from "./github/config.ts";
import { gitlabSchema } from "./gitlab/config.ts";
import { telegramSchema } from "./telegram/config.ts";

const channelSchema = z.discriminatedUnion("type", [
  githubSchema,
  telegramSchema,
  gitlabSchema,
  moduleSchema,
]);

/** The config file's `channels`: each channel's settings, by a name of the user's choosing. */
export const channelsSchema = z.record(z.string(), channelSchema);

export type ChannelConfig = z.output<typeof channelSchema>;
