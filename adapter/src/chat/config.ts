import { z } from "zod";
import { httpUrl } from "../channels/http-url.ts";

/** A Telegram id is a number, and YAML reads one as such unless it is quoted. */
const senderId = z.union([z.string().trim().min(1), z.int()]).transform(String);

/** A platform's server, with no slash at its end. */
export const serverUrl = httpUrl.overwrite((url) => url.replace(/\/+$/, ""));

/** The keys of every channel that holds conversations, a forge's too. */
export const chatFields = {
  senderPolicy: z
    .enum(["allowlist", "pairing", "open"])
    .default("allowlist")
    .describe("Who is heard, besides allowedUsers."),
  allowedUsers: z.array(senderId).default([]).describe("Ids or usernames that are always heard."),
  multiSession: z.boolean().default(false).describe("Turn on named tasks, and their labels."),
  cwd: z.string().min(1).optional().describe("The workspace that new sessions work in."),
  agent: z.string().min(1).optional().describe("The agent of new sessions."),
  instructions: z.string().optional().describe("Put before the first prompt of each session."),
};

/** The further keys of a platform that has groups and direct chats. */
const messengerFields = {
  groupPolicy: z
    .enum(["open", "allowlist", "disabled"])
    .default("open")
    .describe("Which groups are heard: all, those in groups, or none. senderPolicy still applies."),
  groups: z
    .record(
      z.string(),
      z.strictObject({
        requireMention: z.boolean().optional().describe("false: every message there is heard."),
      }),
    )
    .default({})
    .describe('Settings for each group by its id, or for all by "*".'),
  dmPolicy: z
    .enum(["open", "disabled"])
    .default("open")
    .describe("Whether direct chats are heard."),
  sessionScope: z
    .literal("user", "must be user: each sender in a chat has their own session")
    .optional()
    .describe("Qwen Code's key. Only user is supported."),
  shell: z.boolean().default(false).describe("Let allowedUsers run !command in a direct chat."),
};

export type ChatConfig = z.output<z.ZodObject<typeof chatFields>> &
  Partial<z.output<z.ZodObject<typeof messengerFields>>>;

/** Keys of Qwen Code's, each with what Homeward does instead. */
type Unsupported = Record<string, string>;

const UNSUPPORTED: Unsupported = {
  dispatchMode: "messages always run in order",
  approvalMode: "set it in the agent's own settings",
  model: "set it in the agent's own settings",
  groupHistoryLimit: "the agent gets only the messages that are addressed to it",
  identity: "use instructions",
  memoryScope: "a channel has no memory of its own",
  webhooks: "a chat takes no webhooks",
  privatePolicy: "use senderPolicy and dmPolicy",
  operators: "use allowedUsers",
  blockStreaming: "a reply is streamed into one message, or sent whole",
};

/** Like `z.strictObject`, but it tells a key that Qwen Code has from a mistake. */
export function objectWithout<Shape extends z.ZodRawShape>(
  shape: Shape,
  unsupported: Unsupported,
): z.ZodObject<z.core.util.Writeable<Shape>, z.core.$strict> {
  const explain = (key: string): string =>
    Object.hasOwn(unsupported, key)
      ? `"${key}" is a key of Qwen Code's that Homeward does not support: ${unsupported[key]}.`
      : `Unrecognized key: "${key}"`;
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === "unrecognized_keys" ? issue.keys.map(explain).join("\n") : undefined,
  });
}

/** A chat platform's entry in the config file: its own keys, `type` among them, and the shared ones. */
export function chatSchema<Shape extends z.ZodRawShape>(
  shape: Shape,
  unsupported: Unsupported = {},
): ReturnType<typeof objectWithout<Shape & typeof chatFields & typeof messengerFields>> {
  const all = { ...shape, ...chatFields, ...messengerFields };
  return objectWithout(all, { ...UNSUPPORTED, ...unsupported });
}

export const moduleSchema = chatSchema({
  type: z.literal("module"),
  module: z.string().min(1).describe("A package, or a path from the config file's folder."),
  options: z
    .record(z.string(), z.unknown())
    .default({})
    .describe("Handed to the module as they are."),
});

export type ModuleConfig = z.output<typeof moduleSchema>;
