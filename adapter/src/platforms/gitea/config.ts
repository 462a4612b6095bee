import { z } from "zod";
import { httpUrl } from "../../channels/http-url.ts";
import { checkPullFields, pullFields } from "../../pulls/config.ts";

export const giteaSchema = z
  .strictObject({
    type: z.enum(["gitea", "forgejo"]),
    baseUrl: httpUrl.describe("The server's front page, as its links spell it."),
    token: z
      .string()
      .trim()
      .regex(/^[!-~]+$/, "must be an access token, which has no spaces")
      .describe("An access token, best given as $GITEA_TOKEN."),
    ...pullFields,
    rerunFailed: z
      .literal("never", "must be never, because Gitea's API cannot run a job again")
      .default("never")
      .describe("Gitea's API cannot run a job again."),
  })
  .superRefine(checkPullFields);

export type GiteaConfig = z.output<typeof giteaSchema>;

export function isGitea(channel: { type: string }): channel is GiteaConfig {
  return channel.type === "gitea" || channel.type === "forgejo";
}

/** People also paste the API's address, which is what GitHub's channel takes. */
export function giteaRoot(baseUrl: string): string {
  const { origin, pathname } = new URL(baseUrl);
  return origin + pathname.replace(/(?:\/api\/v1)?\/*$/i, "");
}
