import { type AccessCheck, checkGitHubAccess, webHost } from "@homeward/adapter";
import { describeError, systemClock } from "@homeward/base";
import { createMachine } from "@homeward/server";
import { lacksToken } from "../config/lacks-token.ts";
import type { Config } from "../config/load-config.ts";
import { readGhToken } from "../serve/channels.ts";
import type { Finding } from "./finding.ts";

export type GitHubChannel = Extract<Config["channels"][string], { useLocalGh: boolean }>;

interface Need {
  /** What the token is for, to follow "can" or "cannot". */
  use: string;
  verdict: "warning" | "fault";
  remedy: string;
}

const NEEDS: Record<AccessCheck["ability"], Need> = {
  "sign-in": {
    use: "sign in",
    verdict: "fault",
    remedy: "Check the channel's token and baseUrl.",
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
      token: await tokenOf(channel, host),
      fetch,
      clock: systemClock,
      repositories: await repositoriesOn(host, config),
      readsNotifications: channel.publicReplies,
    });
    return [...summarize(subject, checks), ...checkDelivery(subject, channel, config)];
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

/** Those of the workspaces and of this directory. */
async function repositoriesOn(host: string, { workspaces }: Config): Promise<string[]> {
  const { git } = createMachine({ env: process.env, worktreesFolder: "" });
  const folders = [...workspaces.map(({ cwd }) => cwd), process.cwd()];
  const remotes = (await Promise.all(folders.map(git.remotes))).flat();
  return [
    ...new Set(remotes.flatMap(({ hosted }) => (hosted?.host === host ? hosted.repository : []))),
  ];
}

function summarize(subject: string, checks: AccessCheck[]): Finding[] {
  return [...Map.groupBy(checks, (check) => check.subject)].flatMap(([about, group]) => {
    const uses = group.filter(({ refusal }) => !refusal).map(({ ability }) => NEEDS[ability].use);
    const findings: Finding[] =
      uses.length === 0
        ? []
        : [{ verdict: "ok", subject, detail: `${about}: the token can ${uses.join(", ")}.` }];
    for (const { ability, refusal } of group) {
      if (refusal === undefined) continue;
      const { use, verdict, remedy } = NEEDS[ability];
      findings.push({
        verdict,
        subject,
        detail: `${about}: the token cannot ${use}. ${refusal}`,
        remedy,
      });
    }
    return findings;
  });
}

function checkDelivery(subject: string, channel: GitHubChannel, { path }: Config): Finding[] {
  if (channel.deliverToBoundSessions) return [];
  const remedy = `Set deliverToBoundSessions: true in ${path}.`;
  return [{ verdict: "warning", subject, detail: "No event goes to a bound session.", remedy }];
}
