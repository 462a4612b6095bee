import { existsSync } from "node:fs";
import { describeError } from "@homeward/base";
import { TERMINAL_DIALECTS } from "@homeward/server/terminal-dialects";
import { isInstalled } from "../config/agents.ts";
import type { Config } from "../config/load-config.ts";
import type { Home } from "../home/home-folder.ts";
import { readText } from "../home/read-text.ts";
import { hookFolder } from "../hooks/hook-folder.ts";
import { hookFileOf, isHooked, planHooking } from "../setup/hook-files.ts";
import { describeTooOld, findInstalled, type Installed } from "../setup/installed.ts";
import type { Finding } from "./finding.ts";

/** Says of each agent's own program whether its sessions are bound, and how they are woken. */
export async function checkHooks(home: Home, config: Config): Promise<Finding[]> {
  const agents = await findInstalled(TERMINAL_DIALECTS, config);
  return agents.map((agent) => {
    const subject = `${agent.dialect.name} in a terminal`;
    try {
      return { subject, ...judge(agent, home, config) };
    } catch (error) {
      return {
        subject,
        verdict: "warning",
        detail: describeError(error),
        remedy: "Mend it, and run homeward setup",
      };
    }
  });
}

type Verdict =
  { verdict: "ok"; detail: string } | { verdict: "warning"; detail: string; remedy: string };

function judge(agent: Installed, home: Home, config: Config): Verdict {
  const { dialect, isRecent } = agent;
  const warn = (detail: string, remedy = "Run homeward setup"): Verdict => ({
    verdict: "warning",
    detail,
    remedy,
  });
  if (!isHooked(dialect))
    return warn("It has no hooks, so its sessions are not followed by themselves.");
  if (planHooking(home, dialect, isRecent) || !existsSync(hookFolder(home).launcher))
    return warn("Its hooks are for another version, or another home folder.");
  const obstacle = dialect.obstacle?.(hookFileOf(dialect), (path) =>
    existsSync(path) ? readText(path) : "",
  );
  if (obstacle) return warn(obstacle.detail, obstacle.remedy);
  const bridge = config.agents[dialect.name];
  if (bridge && !isInstalled(bridge))
    return warn(
      `${bridge.command} is missing, so a session cannot be woken after its terminal has closed.`,
    );
  if (dialect.wake === undefined)
    return { verdict: "ok", detail: "Hooked. A session gets its events once you have quit it." };
  if (!isRecent) return warn(describeTooOld(agent), "Upgrade it, and run homeward setup");
  return { verdict: "ok", detail: "Hooked. Its sessions are woken in place." };
}
