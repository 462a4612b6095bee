import { existsSync, readdirSync, realpathSync } from "node:fs";
import { describeError } from "@homeward/base";
import { qwenChatsFolder } from "@homeward/server";
import type { Config } from "../config/load-config.ts";
import type { Finding } from "./finding.ts";

type Workspace = Config["workspaces"][number];

export function checkWorkspaces(config: Config): Finding[] {
  const findings = config.workspaces.map((workspace) => checkWorkspace(workspace, config));
  const here = process.cwd();
  const isListed = config.workspaces.some(
    ({ cwd }) => existsSync(cwd) && realpathSync(cwd) === here,
  );
  const suggestion = isListed ? undefined : suggestSidecars(here, config);
  return suggestion === undefined ? findings : [...findings, suggestion];
}

function checkWorkspace({ cwd, sidecars }: Workspace, config: Config): Finding {
  const subject = "workspace";
  const remedy = `Correct it in ${config.path}.`;
  try {
    readdirSync(cwd);
    if (sidecars === undefined) {
      return suggestSidecars(realpathSync(cwd), config) ?? { verdict: "ok", subject, detail: cwd };
    }
    const usual = usualChatsFolder(realpathSync(cwd), config);
    if (!existsSync(sidecars)) {
      const detail = `${cwd}: its sidecars folder, ${sidecars}, does not exist yet.`;
      return { verdict: "warning", subject, detail, remedy: `Qwen Code's usual one is ${usual}.` };
    }
    const count = readdirSync(sidecars).filter((name) => name.endsWith(".pr.json")).length;
    return { verdict: "ok", subject, detail: `${cwd} (Qwen Code sidecars: ${count})` };
  } catch (error) {
    const detail = `${cwd} cannot be read, so every snapshot is partial: ${describeError(error)}`;
    return { verdict: "fault", subject, detail, remedy };
  }
}

function suggestSidecars(cwd: string, config: Config): Finding | undefined {
  const folder = usualChatsFolder(cwd, config);
  if (!existsSync(folder)) return undefined;
  const entry = `{ cwd: ${JSON.stringify(cwd)}, sidecars: ${JSON.stringify(folder)} }`;
  return {
    verdict: "warning",
    subject: "workspace",
    detail: `Qwen Code has sessions in ${cwd}, and the PRs that it bound are not followed.`,
    remedy: `To follow them, list this under workspaces in ${config.path}: ${entry}`,
  };
}

function usualChatsFolder(cwd: string, { agents }: Config): string {
  return qwenChatsFolder(cwd, { ...process.env, ...agents.qwen?.env });
}
