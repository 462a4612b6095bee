import {
  checkGiteaAccess,
  type GiteaAbility,
  type GiteaConfig,
  giteaRoot,
} from "@homeward/adapter";
import { systemClock } from "@homeward/base";
import { pathOnGitea } from "@homeward/server";
import type { Config } from "../config/load-config.ts";
import { checkDelivery, type Need, repositoriesOf, summarize } from "./check-access.ts";
import type { Finding } from "./finding.ts";

const NEEDS: Record<GiteaAbility, Need> = {
  "sign-in": {
    use: "sign in",
    verdict: "fault",
    remedy: "Check the channel's baseUrl, and that its token has the scope read:user.",
  },
  links: {
    use: "watch the server's own links from here",
    verdict: "fault",
    remedy: "Make that the channel's baseUrl.",
  },
  "pull-requests": {
    use: "read pull requests",
    verdict: "fault",
    remedy: "Give it the scope read:repository, and its user access to this repository.",
  },
  comments: { use: "read comments", verdict: "fault", remedy: "Give it the scope read:issue." },
  logs: {
    use: "read Actions logs",
    verdict: "warning",
    remedy:
      "In a private repository that takes an owner's token. Until then a failure has only a link.",
  },
  writers: {
    use: "see who may write",
    verdict: "warning",
    remedy: "The scope read:organization helps. Anyone in doubt waits for homeward allow LOGIN.",
  },
};

export async function checkGitea(
  name: string,
  channel: GiteaConfig,
  config: Config,
): Promise<Finding[]> {
  const subject = `channel ${name}`;
  const server = { url: giteaRoot(channel.baseUrl) };
  const repositories = await repositoriesOf(config, (remote) => pathOnGitea(server, remote));
  const checks = await checkGiteaAccess(channel, repositories, { fetch, clock: systemClock });
  return [...summarize(subject, checks, NEEDS), ...checkDelivery(subject, channel, config)];
}
