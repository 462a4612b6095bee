import { z } from "zod";
import { httpUrl } from "../../channels/http-url.ts";
import { checkPullFields, pullFields } from "../../pulls/config.ts";
import { publicLaneKeys } from "./public-lane-config.ts";

const GITHUB_HOST = /(^|\.)(github|ghe)\.com$/;
const MIN_GITHUB_POLL_MS = 10_000;

const keys = z.strictObject({
  type: z.literal("github"),
  token: z.string().trim().optional().describe("A GitHub token, best given as $GITHUB_TOKEN."),
  useLocalGh: z
    .boolean()
    .default(false)
    .describe("With no token, use the login of the gh command."),
  app: z
    .strictObject({
      id: z
        .union([z.int().positive(), z.string().trim().min(1)])
        .describe("Its App ID or client ID."),
      privateKey: z.string().describe("The text of its .pem file, best given as a variable."),
      installationId: z.int().positive().optional().describe("Needed if it is installed twice."),
    })
    .optional()
    .describe("A GitHub App to sign in as, in place of a token."),
  baseUrl: httpUrl
    .default("https://api.github.com")
    .describe("The REST API's address. For Enterprise Server: https://HOST/api/v3."),
  ...pullFields,
  publicReplies: z
    .boolean()
    .default(false)
    .describe("Answer on GitHub, under the token's name, when no session follows."),
  ...publicLaneKeys,
});

export type GitHubConfig = z.output<typeof keys>;

export const githubSchema = keys.superRefine((config, context) => {
  const refuse = (key: keyof GitHubConfig, message: string): void =>
    context.addIssue({ code: "custom", path: [key], message });
  const isGitHubsOwn = GITHUB_HOST.test(URL.parse(config.baseUrl)?.hostname ?? "");
  checkPullFields(config, context);
  if (isGitHubsOwn && config.pollInterval < MIN_GITHUB_POLL_MS) {
    refuse(
      "pollInterval",
      "is in milliseconds, and must be at least 10000 against GitHub's own hosts",
    );
  }
  if (config.app && (config.token || config.useLocalGh)) {
    refuse("app", "takes the place of token and useLocalGh, so remove those");
  }
  if (config.app && config.publicReplies) {
    refuse("publicReplies", "needs a token, because an App cannot read notifications");
  }
  if (/[^!-~]/.test(config.token ?? "")) {
    refuse("token", "holds a space or another character that no GitHub token has");
  }
});
