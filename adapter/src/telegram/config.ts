import { z } from "zod";
import { chatFields, httpUrl } from "../chat/config.ts";

export const telegramConfigSchema = z.strictObject({
  type: z.literal("telegram"),
  token: z
    .string()
    .trim()
    .regex(/^[\w:-]+$/, "must be the bot's token, as @BotFather gave it"),
  baseUrl: httpUrl.default("https://api.telegram.org"),
  ...chatFields,
});

export type TelegramConfig = z.output<typeof telegramConfigSchema>;
