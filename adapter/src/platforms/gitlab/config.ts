import { z } from "zod";
import { httpUrl } from "../../channels/http-url.ts";
import { SENDER_POLICIES } from "../../channels/senders.ts";
import { chatFields } from "../../chat/config.ts";
import { checkPullFields, pullFields } from "../../pulls/config.ts";

export const gitlabSchema = z
  .strictObject({
    type: z.literal("gitlab"),
    token: z
      .string()
      .trim()
      .regex(/^[!-~]+$/, "must be an access token, which has no spaces")
      .describe("An access token, best given as $GITLAB_TOKEN."),
    baseUrl: httpUrl.default("https://gitlab.com").describe("The GitLab instance."),
    ...pullFields,
    ...chatFields,
    pollInterval: z
      .int()
      .min(100)
      .max(86_400_000)
      .default(60_000)
      .describe("Milliseconds between polls."),
    senderPolicy: z
      .enum(SENDER_POLICIES)
      .default("allowlist")
      .describe("Who is heard, besides allowedUsers. A writer is a Developer or above."),
    publicReplies: z
      .boolean()
      .optional()
      .describe("Answer mentions in a note. When unset, only without deliverToBoundSessions."),
  })
  .superRefine(checkPullFields);

export type GitLabConfig = z.output<typeof gitlabSchema>;

export function repliesInPublic({ publicReplies, deliverToBoundSessions }: GitLabConfig): boolean {
  return publicReplies ?? !deliverToBoundSessions;
}

/** The front page, with no slash at its end. People also paste the API's address. */
export function gitlabRoot(baseUrl: string): string {
  const { origin, pathname } = new URL(baseUrl);
  return origin + pathname.replace(/(?:\/api\/v4)?\/*$/i, "");
}
