import { z } from "zod";
import { chatSchema, serverUrl } from "../../chat/config.ts";

export const telegramSchema = chatSchema({
  type: z.literal("telegram"),
  token: z
    .string()
    .trim()
    .regex(/^[\w:-]+$/, "must be the bot's token, as @BotFather gave it")
    .describe("The bot's token, best given as $TELEGRAM_TOKEN."),
  baseUrl: serverUrl.default("https://api.telegram.org").describe("The Bot API server."),
});

export type TelegramConfig = z.output<typeof telegramSchema>;
