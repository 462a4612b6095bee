import { z } from "zod";
import { httpUrl } from "../../channels/http-url.ts";
import { chatSchema } from "../../chat/config.ts";

export const weixinSchema = chatSchema({
  type: z.literal("weixin"),
  token: z
    .string()
    .trim()
    .regex(/^[!-~]+$/, "must be the bot's token, with no spaces")
    .optional()
    .describe("The bot's token. Leave it out to use the one from homeward login."),
  baseUrl: httpUrl.default("https://ilinkai.weixin.qq.com").describe("The bot API."),
  cdnBaseUrl: httpUrl
    .default("https://novac2c.cdn.weixin.qq.com/c2c")
    .describe("Where images and files are kept."),
});

export type WeixinConfig = z.output<typeof weixinSchema>;
