import { z } from "zod";
import { httpUrl } from "../../channels/http-url.ts";
import { chatFields } from "../../chat/config.ts";

export const gitlabSchema = z.strictObject({
  type: z.literal("gitlab"),
  token: z
    .string()
    .trim()
    .regex(/^[!-~]+$/, "must be a GitLab access token with the api scope")
    .describe("An access token with the api scope, best given as $GITLAB_TOKEN."),
  baseUrl: httpUrl.default("https://gitlab.com").describe("The GitLab instance."),
  pollInterval: z
    .int()
    .min(100)
    .max(86_400_000)
    .default(60_000)
    .describe("Milliseconds between polls."),
  ...chatFields,
});

export type GitLabConfig = z.output<typeof gitlabSchema>;
