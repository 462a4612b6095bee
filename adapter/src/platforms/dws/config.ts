import { z } from "zod";
import { chatSchema } from "../../chat/config.ts";

/** Others read a document's or a to-do's comments, so the group policy knows them by these names. */
export const DOCUMENTS = "documents";
export const TODOS = "todos";

export const dwsSchema = chatSchema({
  type: z.literal("dws"),
  command: z.string().trim().min(1).default("dws").describe("The program, if it is not on PATH."),
  profile: z
    .string()
    .trim()
    .regex(/^[^,]+$/, "must name exactly one profile")
    .optional()
    .describe("A profile or corpId from dws profile list. Default: the current one."),
  watchTodos: z.boolean().default(false).describe("Run to-dos that are assigned to the account."),
  startReaction: z.string().trim().default("🤔").describe("Put on a message while its turn runs."),
  endReaction: z.string().trim().optional().describe("Put on it when the turn has ended."),
}).refine(
  ({ watchTodos, groupPolicy, groups }) =>
    !watchTodos || groupPolicy === "open" || (groupPolicy === "allowlist" && TODOS in groups),
  {
    path: ["watchTodos"],
    error: `needs groupPolicy: open, or groupPolicy: allowlist with "${TODOS}" in groups`,
  },
);

export type DwsConfig = z.output<typeof dwsSchema>;
