import { z } from "zod";
import { chatSchema, serverUrl } from "../../chat/config.ts";

export const slackSchema = chatSchema({
  type: z.literal("slack"),
  appToken: z
    .string()
    .trim()
    .regex(/^xapp-[\w-]+$/, "must be the app-level token, which starts with xapp-")
    .describe("An app-level token with connections:write, best given as $SLACK_APP_TOKEN."),
  botToken: z
    .string()
    .trim()
    .regex(/^xoxb-[\w-]+$/, "must be the bot's token, which starts with xoxb-")
    .describe("The bot's OAuth token, best given as $SLACK_BOT_TOKEN."),
  baseUrl: serverUrl.default("https://slack.com/api").describe("The Web API."),
});

export type SlackConfig = z.output<typeof slackSchema>;
