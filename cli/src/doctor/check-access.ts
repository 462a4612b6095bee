import type { AccessCheck } from "@homeward/adapter";
import { createMachine, type Repository } from "@homeward/server";
import type { Config } from "../config/load-config.ts";
import type { Finding } from "./finding.ts";

export interface Need {
  /** What the token is for, to follow "can" or "cannot". */
  use: string;
  verdict: "warning" | "fault";
  remedy: string;
}

/** Those of the workspaces and of this directory. `nameOf` picks the ones on the channel's forge. */
export async function repositoriesOf(
  { workspaces }: Config,
  nameOf: (remote: Repository) => string | undefined,
): Promise<string[]> {
  const { git } = createMachine({ env: process.env, worktreesFolder: "" });
  const folders = [...workspaces.map(({ cwd }) => cwd), process.cwd()];
  const remotes = (await Promise.all(folders.map(git.remotes))).flat();
  return [...new Set(remotes.flatMap(({ hosted }) => (hosted && nameOf(hosted)) ?? []))];
}

export function summarize<Ability extends string>(
  subject: string,
  checks: AccessCheck<Ability>[],
  needs: Record<Ability, Need>,
): Finding[] {
  return [...Map.groupBy(checks, (check) => check.subject)].flatMap(([about, group]) => {
    const uses = group.filter(({ refusal }) => !refusal).map(({ ability }) => needs[ability].use);
    const findings: Finding[] =
      uses.length === 0
        ? []
        : [{ verdict: "ok", subject, detail: `${about}: the token can ${uses.join(", ")}.` }];
    for (const { ability, refusal } of group) {
      if (refusal === undefined) continue;
      const { use, verdict, remedy } = needs[ability];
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

export function checkDelivery(
  subject: string,
  channel: { deliverToBoundSessions: boolean },
  { path }: Config,
): Finding[] {
  if (channel.deliverToBoundSessions) return [];
  const remedy = `Set deliverToBoundSessions: true in ${path}.`;
  return [{ verdict: "warning", subject, detail: "No event goes to a bound session.", remedy }];
}
