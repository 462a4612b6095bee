import { z } from "zod";
import { chatSchema, objectWithout, serverUrl } from "../../chat/config.ts";

const enabled = z.boolean().default(true);
const card = objectWithout({ enabled }, { timeoutMs: "a card waits as long as its request does" });

export const dingtalkSchema = chatSchema({
  type: z.literal("dingtalk"),
  clientId: z.string().trim().min(1).describe("The application's Client ID, once AppKey."),
  clientSecret: z.string().trim().min(1).describe("Best given as $DINGTALK_CLIENT_SECRET."),
  baseUrl: serverUrl.optional().describe("Stands for both api.dingtalk.com and oapi.dingtalk.com."),
  atSender: z
    .boolean()
    .default(false)
    .describe("Begin a reply in a group by mentioning its asker."),
  interactiveCards: objectWithout(
    { enabled, statusCard: card.prefault({}), permissionCard: card.prefault({}) },
    { questionCard: "an agent's question comes as a permission request" },
  )
    .optional()
    .describe("Give it, even empty, for streamed replies and permission cards."),
  useConnectionManager: z
    .literal(true, "must be true: Homeward always watches its connection")
    .optional()
    .describe("Qwen Code's key. Only true is supported."),
  outputMode: z
    .literal("per_turn", "must be per_turn: each turn has one reply")
    .optional()
    .describe("Qwen Code's key. Only per_turn is supported."),
});

export type DingTalkConfig = z.output<typeof dingtalkSchema>;
