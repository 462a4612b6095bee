import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { AONE_HOST, describeError, isAoneHost, SECOND_MS } from "@homeward/base";
import { createMachine, forgeOf } from "@homeward/server";
import which from "which";
import { type Config, programEnvironment } from "../config/load-config.ts";
import { repositoriesOf } from "./check-access.ts";
import type { Finding } from "./finding.ts";

const GH_TIMEOUT_MS = 30 * SECOND_MS;
const WITHOUT_GH = "PRs are not bound as agents open them, and their states are not refreshed";

export function checkGit(): Finding {
  const path = which.sync("git", { nothrow: true });
  if (path !== null) return { verdict: "ok", subject: "git", detail: `Found at ${path}.` };
  const detail = "It is not on the PATH, so there are no worktrees and no checkout is guarded.";
  return { verdict: "fault", subject: "git", detail, remedy: "Install git." };
}

export async function checkGh(host: string): Promise<Finding> {
  const subject = "gh";
  try {
    await promisify(execFile)("gh", ["auth", "status", "--hostname", host], {
      env: { ...process.env, GH_NO_UPDATE_NOTIFIER: "1", GH_TELEMETRY: "false" },
      timeout: GH_TIMEOUT_MS,
    });
    return { verdict: "ok", subject, detail: `Signed in to ${host}.` };
  } catch (error) {
    const isMissing = (error as NodeJS.ErrnoException).code === "ENOENT";
    const login = `gh auth login --hostname ${host}`;
    return {
      verdict: "warning",
      subject,
      detail: `It ${isMissing ? "is not on the PATH" : `has no working login for ${host}`}, so ${WITHOUT_GH}.`,
      remedy: isMissing
        ? `Install it from https://cli.github.com, and run ${login}`
        : `Run ${login}`,
    };
  }
}

/** Only for someone with a clone from Aone. */
export async function checkA1(config: Config): Promise<Finding[]> {
  const subject = "a1";
  const [repository] = await repositoriesOf(config, (remote) =>
    isAoneHost(remote.host) ? remote.repository : undefined,
  );
  if (repository === undefined) return [];
  const machine = createMachine({ env: programEnvironment(config), worktreesFolder: "" });
  const place = { cwd: process.cwd() };
  try {
    // Asked about no review, it only checks its program.
    const aone = await forgeOf(machine, place, { host: AONE_HOST, repository });
    await aone.statuses(place, AONE_HOST, []);
    return [{ verdict: "ok", subject, detail: "It is recent enough. Its login was not tried." }];
  } catch (error) {
    const detail = `Reviews of ${repository} cannot be bound.`;
    return [{ verdict: "warning", subject, detail, remedy: describeError(error) }];
  }
}
