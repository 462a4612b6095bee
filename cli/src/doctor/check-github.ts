import { checkGitHubAccess, type GitHubAbility, webHost } from "@homeward/adapter";
import { describeError, systemClock } from "@homeward/base";
import type { Config } from "../config/load-config.ts";
import { lacksToken } from "../config/parse-config.ts";
import { readGhToken } from "../serve/channels.ts";
import { checkDelivery, type Need, repositoriesOf, summarize } from "./check-access.ts";
import type { Finding } from "./finding.ts";

export type GitHubChannel = Extract<Config["channels"][string], { useLocalGh: boolean }>;

const NEEDS: Record<GitHubAbility, Need> = {
  "sign-in": {
    use: "sign in",
    verdict: "fault",
    remedy: "Check the channel's token or app, and its baseUrl.",
  },
  "pull-requests": {
    use: "read pull requests",
    verdict: "fault",
    remedy: "Give it the repo scope, or this repository with read access to Pull requests.",
  },
  checks: {
    use: "read checks",
    verdict: "warning",
    remedy:
      "Fine-grained tokens cannot. For detail on checks outside Actions, use a classic token or useLocalGh.",
  },
  actions: {
    use: "read Actions",
    verdict: "warning",
    remedy: "Give it read access to Actions, so that a failure arrives with its log.",
  },
  permissions: {
    use: "see who may write",
    verdict: "warning",
    remedy: "That takes push access. Until then each sender waits for homeward allow LOGIN.",
  },
  notifications: {
    use: "read notifications",
    verdict: "fault",
    remedy: "publicReplies needs a classic token with the notifications scope, or useLocalGh.",
  },
};

export async function checkGitHub(
  name: string,
  channel: GitHubChannel,
  config: Config,
): Promise<Finding[]> {
  const subject = `channel ${name}`;
  const host = webHost(channel.baseUrl);
  // The config's own finding says that its token's variable is not set.
  if (lacksToken(config.notices, name)) return [];
  try {
    const checks = await checkGitHubAccess({
      baseUrl: channel.baseUrl,
      token: channel.app ?? (await tokenOf(channel, host)),
      fetch,
      clock: systemClock,
      repositories: await repositoriesOf(config, (one) =>
        one.host === host ? one.repository : undefined,
      ),
      readsNotifications: channel.publicReplies,
    });
    return [...summarize(subject, checks, NEEDS), ...checkDelivery(subject, channel, config)];
  } catch (error) {
    const remedy = `Or give the channel a token in ${config.path}.`;
    return [{ verdict: "fault", subject, detail: describeError(error), remedy }];
  }
}

async function tokenOf({ token, useLocalGh }: GitHubChannel, host: string): Promise<string> {
  if (token) return token;
  if (useLocalGh) return readGhToken(host);
  throw new Error("It has no token. Set useLocalGh: true to use the login of gh.");
}
