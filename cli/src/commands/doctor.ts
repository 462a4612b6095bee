import { isGitea, webHost } from "@homeward/adapter";
import { counted, describeError } from "@homeward/base";
import { unwrap } from "@homeward/sdk";
import { type Config, loadConfig } from "../config/load-config.ts";
import { platformTools } from "../config/platform-tools.ts";
import { checkAgents } from "../doctor/check-agents.ts";
import { checkChat } from "../doctor/check-chat.ts";
import { checkGitea } from "../doctor/check-gitea.ts";
import { checkGitHub, type GitHubChannel } from "../doctor/check-github.ts";
import { checkGitLab } from "../doctor/check-gitlab.ts";
import { checkHome } from "../doctor/check-home.ts";
import { checkHooks } from "../doctor/check-hooks.ts";
import { checkA1, checkGh, checkGit } from "../doctor/check-tools.ts";
import { checkWorkspaces } from "../doctor/check-workspaces.ts";
import type { Finding } from "../doctor/finding.ts";
import { lookForDaemon } from "../home/find-daemon.ts";
import { locateHome } from "../home/home-folder.ts";
import { joinNetwork } from "../network.ts";
import type { ConfigOptions, JsonOptions } from "../options.ts";
import { print, printJson, write } from "../terminal/print.ts";

const MARKS = {
  ok: { mark: "✓", style: "green" },
  warning: { mark: "!", style: "yellow" },
  fault: { mark: "✗", style: "red" },
} as const;

export async function doctor(options: ConfigOptions & JsonOptions): Promise<void> {
  const findings = await examine(options);
  const faults = findings.filter(({ verdict }) => verdict === "fault").length;
  if (faults > 0) process.exitCode = 1;
  if (options.json) return printJson({ findings });

  for (const finding of findings) {
    const { mark, style } = MARKS[finding.verdict];
    write(`${mark} ${finding.subject}`, style);
    print(`: ${finding.detail.replaceAll("\n", "\n    ")}`);
    if (finding.verdict !== "ok") print(`    ${finding.remedy}`, "bold");
  }
  print(faults === 0 ? "\nNo faults." : `\n${counted(faults, "fault")} to mend.`);
}

async function examine(options: ConfigOptions): Promise<Finding[]> {
  let config: Config;
  try {
    config = loadConfig(options);
  } catch (error) {
    const remedy = "Correct it and run this again, as the other checks depend on it.";
    return [{ verdict: "fault", subject: "config", detail: describeError(error), remedy }];
  }
  const channels = Object.entries(config.channels).filter(
    (entry): entry is [string, GitHubChannel] => entry[1].type === "github",
  );
  const hosts = new Set(channels.map(([, { baseUrl }]) => webHost(baseUrl)));
  const usesOther = Object.values(config.channels).some(
    (one) => isGitea(one) || (one.type === "gitlab" && one.deliverToBoundSessions),
  );
  if (hosts.size === 0 && !usesOther) hosts.add(process.env.GH_HOST || "github.com");
  const home = locateHome(options.home);
  const tools = platformTools(config, home);
  const groups = await Promise.all([
    checkConfig(config),
    checkNetwork(config),
    checkHome(home),
    checkWorkspaces(config),
    ...channels.map(([name, channel]) => checkGitHub(name, channel, config)),
    ...Object.entries(config.channels).map(([name, channel]) => {
      if (channel.type === "gitlab") return checkGitLab(name, channel, config);
      return isGitea(channel) ? checkGitea(name, channel, config) : checkChat(name, channel, tools);
    }),
    checkGit(),
    ...[...hosts].map(checkGh),
    checkA1(config),
    checkAgents(config),
    checkHooks(home, config),
    checkDaemon(options),
  ]);
  return groups.flat();
}

function checkConfig({ path, isStarter, notices, channels }: Config): Finding[] {
  const subject = "config";
  const detail = isStarter
    ? `There is none yet. homeward serve writes a starter at ${path}.`
    : path;
  const remedy = "Homeward reads variables from the shell that starts it.";
  const faults = notices.map(
    (notice): Finding => ({ verdict: "fault", subject, detail: notice, remedy }),
  );
  if (faults.length === 0 && Object.keys(channels).length === 0) {
    const none = "It has no channel, so no event can arrive.";
    return [
      { verdict: "warning", subject, detail: none, remedy: `Add one under channels in ${path}.` },
    ];
  }
  return [{ verdict: "ok", subject, detail }, ...faults];
}

/** It comes before the checks that make requests. */
function checkNetwork(config: Config): Finding[] {
  const remedy = "Until then, requests go out directly.";
  return joinNetwork(process.env, config).map((detail) => ({
    verdict: "warning",
    subject: "proxy",
    detail,
    remedy,
  }));
}

async function checkDaemon(options: ConfigOptions): Promise<Finding> {
  const subject = "daemon";
  try {
    const daemon = lookForDaemon(options);
    if (daemon === undefined) {
      const remedy = "homeward serve starts it, and so do run and follow.";
      return { verdict: "warning", subject, detail: "It is not running.", remedy };
    }
    await unwrap(daemon.client.GET("/channels"));
    return { verdict: "ok", subject, detail: `Running at ${daemon.baseUrl}.` };
  } catch (error) {
    const remedy =
      "If HOMEWARD_TOKEN is set, it must be the daemon's. Otherwise restart the daemon.";
    return { verdict: "fault", subject, detail: describeError(error), remedy };
  }
}
