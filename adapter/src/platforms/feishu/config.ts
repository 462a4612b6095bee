import { z } from "zod";
import { chatSchema, serverUrl } from "../../chat/config.ts";

const secret = z.string().trim().min(1);

export const feishuSchema = chatSchema({
  type: z.literal("feishu"),
  // With any other id, the SDK makes no request and reports no error.
  clientId: z
    .string()
    .trim()
    .regex(/^cli_[0-9a-fA-F]{16}$/, "must be the App ID: cli_ and 16 hexadecimal digits")
    .describe("The application's App ID."),
  clientSecret: secret.describe("Its App Secret, best given as $FEISHU_APP_SECRET."),
  baseUrl: serverUrl
    .default("https://open.feishu.cn")
    .describe("For Lark: https://open.larksuite.com."),
  collapsible: z.boolean().default(false).describe("Fold the rest of a long reply."),
  collapsibleThreshold: z.int().positive().default(500).describe("Characters before the fold."),
  webhookPort: z.int().min(1).max(65535).optional().describe("Take webhooks, and open no socket."),
  webhookHost: z.string().trim().min(1).default("127.0.0.1").describe("Where webhooks are taken."),
  verificationToken: secret.optional().describe("The application's, for webhooks."),
  encryptKey: secret.optional().describe("The application's, for webhooks."),
}).refine(
  ({ webhookPort, verificationToken, encryptKey }) =>
    webhookPort === undefined || (verificationToken !== undefined && encryptKey !== undefined),
  {
    path: ["webhookPort"],
    error: "needs verificationToken and encryptKey, or anyone could write in any sender's name",
  },
);

export type FeishuConfig = z.output<typeof feishuSchema>;
