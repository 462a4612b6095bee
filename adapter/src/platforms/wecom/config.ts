import { z } from "zod";
import { chatSchema } from "../../chat/config.ts";

export const wecomSchema = chatSchema({
  type: z.literal("wecom"),
  botId: z.string().trim().min(1).describe("The smart bot's id."),
  secret: z.string().trim().min(1).describe("Its secret, best given as $WECOM_SECRET."),
  wsUrl: z
    .string()
    .trim()
    .regex(/^wss?:\/\/[^\s@#]+$/i, "must be a URL that starts with wss:// or ws://, with no login")
    .pipe(z.url())
    .default("wss://openws.work.weixin.qq.com")
    .describe("The long connection's server."),
});

export type WeComConfig = z.output<typeof wecomSchema>;
