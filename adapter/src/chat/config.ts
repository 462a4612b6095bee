import { z } from "zod";

/** A Telegram id is a number, and YAML reads one as such unless it is quoted. */
const senderId = z.union([z.string().trim().min(1), z.int()]);

/** The keys that every chat channel has. */
export const chatFields = {
  senderPolicy: z.enum(["allowlist", "pairing", "open"]).default("allowlist"),
  allowedUsers: z.array(senderId).default([]),
  multiSession: z.boolean().default(false),
  cwd: z.string().min(1).optional(),
  agent: z.string().min(1).optional(),
  instructions: z.string().optional(),
};

export type ChatConfig = z.output<z.ZodObject<typeof chatFields>>;

export const httpUrl = z.url({
  protocol: /^https?$/,
  error: "must be a URL that starts with http:// or https://",
});

export const moduleConfigSchema = z.strictObject({
  type: z.literal("module"),
  /** A file, relative to the config file. Its default export is a `CreatePlatform`. */
  module: z.string().min(1),
  options: z.record(z.string(), z.unknown()).default({}),
  ...chatFields,
});

export type ModuleConfig = z.output<typeof moduleConfigSchema>;
