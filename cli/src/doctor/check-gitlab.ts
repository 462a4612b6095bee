import {
  checkGitLabAccess,
  type GitLabAbility,
  type GitLabConfig,
  gitlabRoot,
} from "@homeward/adapter";
import { systemClock } from "@homeward/base";
import { projectOnGitLab } from "@homeward/server";
import type { Config } from "../config/load-config.ts";
import { type Need, repositoriesOf, summarize } from "./check-access.ts";
import type { Finding } from "./finding.ts";

const NEEDS: Record<GitLabAbility, Need> = {
  "sign-in": { use: "sign in", verdict: "fault", remedy: "Check the channel's token and baseUrl." },
  write: {
    use: "post notes and retry jobs",
    verdict: "fault",
    remedy: "Give it the scope api, or set publicReplies: false and rerunFailed: never.",
  },
  links: {
    use: "watch the server's own links from here",
    verdict: "fault",
    remedy: "Make that the channel's baseUrl.",
  },
  "merge-requests": {
    use: "read merge requests",
    verdict: "fault",
    remedy: "Give it the scope read_api, and its user the role Reporter in this project.",
  },
  jobs: {
    use: "read jobs",
    verdict: "warning",
    remedy: "That takes CI/CD to be on, and the role Reporter. Until then a failure has no log.",
  },
  members: {
    use: "see who may push",
    verdict: "warning",
    remedy: "Until it can, name your reviewers in allowedUsers.",
  },
};

export async function checkGitLab(
  name: string,
  channel: GitLabConfig,
  config: Config,
): Promise<Finding[]> {
  const subject = `channel ${name}`;
  const server = { url: gitlabRoot(channel.baseUrl) };
  const projects = await repositoriesOf(config, (remote) => projectOnGitLab(server, remote));
  const checks = await checkGitLabAccess(channel, projects, { fetch, clock: systemClock });
  const findings = summarize(subject, checks, NEEDS);
  const { deliverToBoundSessions, senderPolicy, allowedUsers } = channel;
  if (deliverToBoundSessions && senderPolicy === "allowlist" && allowedUsers.length === 0) {
    const detail = "No reviewer is heard, because allowedUsers is empty.";
    const remedy = "Name them there, or set senderPolicy: writers.";
    findings.push({ verdict: "warning", subject, detail, remedy });
  }
  return findings;
}
