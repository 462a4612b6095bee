import { z } from "zod";
import { chatFields, httpUrl } from "../chat/config.ts";

export const gitlabConfigSchema = z.strictObject({
  type: z.literal("gitlab"),
  token: z
    .string()
    .trim()
    .regex(/^[!-~]+$/, "must be a GitLab access token with the api scope"),
  baseUrl: httpUrl.default("https://gitlab.com"),
  pollInterval: z.int().min(100).max(86_400_000).default(60_000),
  ...chatFields,
});

export type GitLabConfig = z.output<typeof gitlabConfigSchema>;
