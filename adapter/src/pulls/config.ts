import { z } from "zod";
import { SENDER_POLICIES } from "../channels/senders.ts";
import { WATCH_KINDS } from "./kinds/kinds.ts";

const MAX_POLL_MS = 86_400_000;
const MAX_INSTRUCTIONS_LENGTH = 2000;

/** YAML reads a login that is all digits as a number. */
const logins = z.array(z.union([z.string().trim().min(1), z.int()]).transform(String)).default([]);

/** The keys that every forge's channel has. */
export const pullFields = {
  pollInterval: z
    .int()
    .min(1)
    .max(MAX_POLL_MS)
    .default(60_000)
    .describe("Milliseconds between polls. At least 10,000 against GitHub's own hosts."),
  deliverToBoundSessions: z
    .boolean()
    .default(false)
    .describe("Deliver a pull request's comments and reviews to the session that follows it."),
  prWatchEvents: z
    .array(z.enum(WATCH_KINDS))
    .default([])
    .describe("The changes of state that are delivered too."),
  rerunFailed: z
    .enum(["never", "infrastructure", "once"])
    .default("never")
    .describe("Re-run failed jobs once before waking the agent: after a runner's fault, or any."),
  wakeInstructions: z
    .string()
    .trim()
    .max(MAX_INSTRUCTIONS_LENGTH)
    .optional()
    .describe("What a woken agent should do. It ends each prompt to a bound session."),
  senderPolicy: z
    .enum(SENDER_POLICIES)
    .default("writers")
    .describe("Who is heard, besides allowedUsers. For a bound session, open means writers."),
  allowedUsers: logins.describe("Logins that are always heard."),
  allowedBots: logins.describe("The only bots that are heard."),
  maxAutoWakes: z
    .int()
    .min(1)
    .default(5)
    .describe("Wakes in a row by CI, conflicts or bots, after which a pull request is paused."),
  maxWakesPerHour: z.int().min(1).default(30).describe("The most prompts to send in an hour."),
  webhookPort: z.int().min(0).max(65_535).optional().describe("Listen for webhooks on this port."),
  webhookHost: z
    .string()
    .min(1)
    .default("127.0.0.1")
    .describe("The address to listen on for them."),
  webhookSecret: z.string().optional().describe("The secret that webhooks are signed with."),
};

export type PullConfig = z.output<z.ZodObject<typeof pullFields>> & { type: string };

/** Whether an event is watched that needs to know if the forge would merge. */
export function watchesMergeState({ prWatchEvents }: Pick<PullConfig, "prWatchEvents">): boolean {
  return prWatchEvents.includes("ready_to_merge") || prWatchEvents.includes("behind_base");
}

/** The rules between those keys, for a schema's `superRefine`. */
export function checkPullFields(config: PullConfig, context: z.RefinementCtx): void {
  const refuse = (key: keyof PullConfig, message: string): void =>
    context.addIssue({ code: "custom", path: [key], message });
  if (config.prWatchEvents.length > 0 && !config.deliverToBoundSessions) {
    refuse(
      "prWatchEvents",
      "needs deliverToBoundSessions: true, because these events go only to bound sessions",
    );
  }
  if (config.rerunFailed !== "never" && !config.prWatchEvents.includes("ci_failure")) {
    refuse(
      "rerunFailed",
      "needs ci_failure in prWatchEvents, because failures are not read without it",
    );
  }
  if (config.webhookPort !== undefined && !config.webhookSecret) {
    refuse("webhookPort", "needs a webhookSecret, so that deliveries can be verified");
  }
}
