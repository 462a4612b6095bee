import { z } from "zod";
import { chatSchema, serverUrl } from "../../chat/config.ts";

const NEVER_GIVES_UP = "it dials again for as long as it runs";

export const qqSchema = chatSchema(
  {
    type: z.literal("qq"),
    appID: z
      .union([z.string().trim().min(1), z.int()])
      .transform(String)
      .describe("The bot's AppID."),
    appSecret: z.string().trim().min(1).describe("Its AppSecret, best given as $QQ_SECRET."),
    sandbox: z.boolean().default(false).describe("Use QQ's sandbox."),
    baseUrl: serverUrl.optional().describe("One server for tokens and the API, in place of QQ's."),
    groupAllPolicy: z
      .enum(["log", "keyword", "all"])
      .default("log")
      .describe("Which group messages count as mentions: none, those with a keyword, or all."),
    keywordTriggers: z
      .array(z.string().trim().min(1))
      .default([])
      .describe("The keywords of groupAllPolicy, in any letter case."),
    allowMention: z
      .boolean()
      .default(true)
      .describe("Let the agent see and write mentions of people, as <@OPENID>."),
  },
  {
    chatTypes: "each message says what kind of chat it is from",
    bufferFlushLength: "a reply is sent whole, since QQ takes only five for each message",
    maxFlushRetries: "a reply is kept until QQ takes it",
    maxReconnectAttempts: NEVER_GIVES_UP,
    maxGwRetries: NEVER_GIVES_UP,
  },
);

export type QqConfig = z.output<typeof qqSchema>;
