import { z } from "zod";

const NOTIFICATION_REASONS = [
  "approval_requested",
  "assign",
  "author",
  "ci_activity",
  "comment",
  "invitation",
  "manual",
  "member_feature_requested",
  "mention",
  "review_requested",
  "security_advisory_credit",
  "security_alert",
  "state_change",
  "subscribed",
  "team_mention",
] as const;

const groupName = z
  .string()
  .regex(/^(\*|[\w.-]+\/(\*|[\w.-]+))$/, "Name a group as OWNER/REPOSITORY, OWNER/* or *.");

const requireMention = z
  .boolean()
  .optional()
  .describe(
    "Whether a comment must mention you to get a public reply. When unset it must, except on " +
      "threads that you opened or commented on.",
  );

export const publicLaneKeys = {
  reasonFilter: z
    .array(z.enum(NOTIFICATION_REASONS))
    .optional()
    .describe("The notification reasons that the public lane takes. All of them when unset."),
  groupPolicy: z
    .enum(["open", "allowlist", "pairing", "disabled"])
    .default("open")
    .describe(
      "Where the public lane answers: in every repository, in those under groups, in those and " +
        "the ones approved with `homeward allow OWNER/REPOSITORY`, or nowhere.",
    ),
  groups: z
    .record(groupName, z.strictObject({ requireMention }).nullable())
    .default({})
    .describe("Settings by OWNER/REPOSITORY or OWNER/*. Those under * are only defaults."),
  requireMention,
  instructions: z
    .string()
    .optional()
    .describe("Put before the first prompt of each of the public lane's sessions."),
  cwd: z
    .string()
    .optional()
    .describe("Where the public lane's sessions work. The primary workspace when unset."),
  agent: z
    .string()
    .optional()
    .describe("The agent of the public lane's sessions. defaultAgent when unset."),
  multiSession: z
    .boolean()
    .default(false)
    .describe("Gives each sender named tasks, and labels each public reply with its task."),
};

export type PublicLaneConfig = z.infer<z.ZodObject<typeof publicLaneKeys>>;

type Group = PublicLaneConfig["groups"][string];

interface RepositoryRules {
  /** `unapproved`: not for now, but a person can change that with `homeward allow`. */
  access: "allowed" | "refused" | "unapproved";
  requireMention: boolean | undefined;
}

/** What `groupPolicy` and `groups` say of one repository. The most specific entry wins. */
export function rulesFor(
  config: Pick<PublicLaneConfig, "groupPolicy" | "groups" | "requireMention">,
  repository: string,
  isApproved: (repository: string) => boolean,
): RepositoryRules {
  const entry = (name: string): Group | undefined =>
    Object.entries(config.groups).find(([key]) => key.toLowerCase() === name.toLowerCase())?.[1];
  const exact = entry(repository);
  const ofOwner = entry(repository.replace(/\/.*/, "/*"));
  const listed = exact !== undefined || ofOwner !== undefined;
  const requireMention = [exact, ofOwner, entry("*"), config]
    .map((settings) => settings?.requireMention)
    .find((setting) => setting !== undefined);

  switch (config.groupPolicy) {
    case "open":
      return { access: "allowed", requireMention };
    case "disabled":
      return { access: "refused", requireMention };
    case "allowlist":
      return { access: listed ? "allowed" : "refused", requireMention };
    case "pairing":
      return {
        access: listed || isApproved(repository) ? "allowed" : "unapproved",
        requireMention,
      };
  }
}
