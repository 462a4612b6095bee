import { channelsSchema, httpUrl } from "@homeward/adapter";
import { z } from "zod";

/** YAML reads an unquoted `8080` or `true` as no string, though a program is given it as one. */
const word = z.union([z.string(), z.number(), z.boolean()]).transform(String);

const agent = z.strictObject({
  command: z.string().min(1).optional().describe("The program. A preset's name needs none."),
  args: z.array(word).optional().describe("Its arguments."),
  env: z.record(z.string(), word).optional().describe("Added to its environment."),
  mode: z.string().min(1).optional().describe("The agent's own permission mode."),
});

const pathInside = z
  .string()
  .trim()
  .refine(
    (path) => !/^(?:\/|\.?\/*$)/.test(path) && !path.split("/").includes(".."),
    "It must be a path inside the workspace, such as .env",
  );

const worktree = z.strictObject({
  copy: z.array(pathInside).default([]).describe("Files and folders to copy from the workspace."),
  setup: z
    .array(word)
    .min(1)
    .optional()
    .describe("A program and its arguments, run there with no shell."),
});

const workspace = z.strictObject({
  cwd: z.string().min(1).describe("A directory in which sessions may run."),
  trusted: z.boolean().default(true).describe("If false, only the first workspace has sessions."),
  sidecars: z.string().min(1).optional().describe("Qwen Code's chats folder, to read bindings in."),
  worktree: worktree.optional().describe("What each new worktree is given."),
});

const daemon = z.strictObject({
  url: httpUrl.describe("As it is given to `homeward relay --daemon`."),
  token: z.string().min(1).describe("That daemon's bearer token."),
  relayCredential: z.string().min(1).optional().describe("That daemon's relay credential."),
});

const notify = z.strictObject({
  desktop: z.boolean().default(false).describe("Show a notification on this machine's desktop."),
  command: z
    .array(word)
    .min(1)
    .optional()
    .describe(
      "A program and its arguments, run with no shell. It reads a line of JSON for each item.",
    ),
  channel: z.string().min(1).optional().describe("A chat channel, whose allowedUsers are told."),
  fixes: z.boolean().default(false).describe("Also tell of each finished fix."),
});

export const configSchema = z.strictObject({
  $schema: z.string().optional().describe("For editors. Homeward ignores it."),
  defaultAgent: z.string().min(1).optional().describe("The agent of a session that names none."),
  agents: z
    .record(z.string().min(1), agent.prefault({}))
    .default({})
    .describe("ACP agents by name, besides the presets or in their place."),
  workspaces: z.array(workspace).prefault([]).describe("The first is the primary."),
  channels: channelsSchema.prefault({}).describe("Where events come from, by a name you choose."),
  notify: notify.prefault({}).describe("How you are told when something needs you."),
  terminals: z
    .strictObject({
      exclude: z
        .array(
          z
            .string()
            .trim()
            .regex(
              /^(?:\/|(?:[\w.-]+\/)+(?:[\w.-]+|\*)$)/,
              "It must be owner/name, owner/* or a folder that starts with / or ~",
            ),
        )
        .default([])
        .describe("Repositories, as owner/name or owner/*, and folders in which nothing is bound."),
    })
    .prefault({})
    .describe("Sessions in the agents' own programs, once `homeward setup` has hooked them."),
  allowedHosts: z
    .array(z.string().min(1))
    .default([])
    .describe("Host names by which the daemon may be reached, besides the local ones."),
  allowShell: z
    .boolean()
    .default(false)
    .describe("Run !command for a relay's chat. A channel here with shell: true implies it."),
  maxPendingTurns: z.int().min(1).optional().describe("Per session, the running one included."),
  maxLiveSessions: z
    .int()
    .min(1)
    .optional()
    .describe("Agents running at once, less those that wait for a permission."),
  maxWaitingSessions: z
    .int()
    .min(1)
    .optional()
    .describe("Agents kept running while they wait for a permission."),
  daemons: z.array(daemon).default([]).describe("The secrets of the daemons that a relay serves."),
});

export type ConfigFile = z.output<typeof configSchema>;

export function configJsonSchema(): z.core.JSONSchema.JSONSchema {
  return {
    title: "Homeward's config file",
    ...z.toJSONSchema(configSchema, { io: "input", target: "draft-7" }),
  };
}
