import { z } from "zod";
import { SENDER_POLICIES } from "../core/sender-gate.ts";
import { httpUrl } from "../http-url.ts";
import { WATCH_KINDS } from "./event-content.ts";
import { publicLaneKeys } from "./public-lane/config.ts";

const GITHUB_HOST = /(^|\.)(github|ghe)\.com$/;
const MIN_GITHUB_POLL_MS = 10_000;
const MAX_POLL_MS = 86_400_000;

/** YAML reads a login that is all digits as a number. */
const logins = z.array(z.union([z.string().trim().min(1), z.int()]).transform(String)).default([]);

const keys = z.strictObject({
  type: z.literal("github"),
  token: z.string().trim().optional().describe("A GitHub token, best given as $GITHUB_TOKEN."),
  useLocalGh: z
    .boolean()
    .default(false)
    .describe("With no token, use the login of the gh command."),
  baseUrl: httpUrl
    .default("https://api.github.com")
    .describe("The REST API's address. For Enterprise Server: https://HOST/api/v3."),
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
  webhookSecret: z.string().optional().describe("The secret that GitHub signs webhooks with."),
  publicReplies: z
    .boolean()
    .default(false)
    .describe("Answer on GitHub, under the token's name, when no session follows."),
  ...publicLaneKeys,
});

export type GitHubConfig = z.output<typeof keys>;

const RULES: [key: keyof GitHubConfig, isBroken: (config: GitHubConfig) => boolean, string][] = [
  [
    "prWatchEvents",
    (config) => config.prWatchEvents.length > 0 && !config.deliverToBoundSessions,
    "needs deliverToBoundSessions: true, because these events go only to bound sessions",
  ],
  [
    "pollInterval",
    (config) =>
      config.pollInterval < MIN_GITHUB_POLL_MS &&
      GITHUB_HOST.test(URL.parse(config.baseUrl)?.hostname ?? ""),
    "is in milliseconds, and must be at least 10000 against GitHub's own hosts",
  ],
  [
    "token",
    (config) => /[^!-~]/.test(config.token ?? ""),
    "holds a space or another character that no GitHub token has",
  ],
  [
    "webhookPort",
    (config) => config.webhookPort !== undefined && !config.webhookSecret,
    "needs a webhookSecret, so that deliveries can be verified",
  ],
];

export const githubSchema = keys.superRefine((config, context) => {
  for (const [key, isBroken, message] of RULES) {
    if (isBroken(config)) context.addIssue({ code: "custom", path: [key], message });
  }
});
