import { z } from "zod";
import { githubSchema } from "./github/config.ts";

const channelSchema = z.discriminatedUnion("type", [githubSchema]);

/** The config file's `channels`: each channel's settings, by a name of the user's choosing. */
export const channelsSchema = z.record(z.string(), channelSchema);

export type ChannelConfig = z.output<typeof channelSchema>;
