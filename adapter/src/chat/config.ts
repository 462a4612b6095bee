import { z } from "zod";

/** A Telegram id is a number, and YAML reads one as such unless it is quoted. */
const senderId = z.union([z.string().trim().min(1), z.int()]).transform(String);

/** The keys that every chat channel has. */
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

export type ChatConfig = z.output<z.ZodObject<typeof chatFields>>;

export const moduleSchema = z.strictObject({
  type: z.literal("module"),
  module: z.string().min(1).describe("A package, or a path from the config file's folder."),
  options: z
    .record(z.string(), z.unknown())
    .default({})
    .describe("Handed to the module as they are."),
  ...chatFields,
});

export type ModuleConfig = z.output<typeof moduleSchema>;
