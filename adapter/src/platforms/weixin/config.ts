import { z } from "zod";
import { chatSchema, serverUrl } from "../../chat/config.ts";

export const weixinSchema = chatSchema({
  type: z.literal("weixin"),
  token: z
    .string()
    .trim()
    .regex(/^[!-~]+$/, "must be the bot's token, with no spaces")
    .optional()
    .describe("The bot's token. Leave it out to use the one from homeward login."),
  baseUrl: serverUrl.default("https://ilinkai.weixin.qq.com").describe("The bot API."),
  cdnBaseUrl: serverUrl
    .default("https://novac2c.cdn.weixin.qq.com/c2c")
    .describe("Where images and files are kept."),
});

export type WeixinConfig = z.output<typeof weixinSchema>;
