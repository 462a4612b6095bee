import { chmodSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { quoteForShell } from "@homeward/base";
import { DELIVERY_MARK, HOSTED_VARIABLE, type HookMode } from "@homeward/server/terminal-dialects";
import { type Home, writePrivateFile } from "../home/home-folder.ts";
import { hookFolder } from "./hook-folder.ts";

const FORGE_PROGRAMS = ["gh", "tea", "glab", "curl"];

/** As patterns of the shell on a hook's JSON, where a line break is `\n`. Too many is only slower. */
const OF_INTEREST = [
  ...FORGE_PROGRAMS.flatMap((name) => [
    `*[!a-zA-Z]${name}[\\ \\\\]*`,
    `*\\\\[nt]${name}[\\ \\\\]*`,
  ]),
  ...["#issuecomment-", "#discussion_r", "#note_", "merge_request", '"body"', '"mcp_'].map(
    (text) => `*'${text}'*`,
  ),
];

/** What stands in an agent's settings. It never changes, and does nothing once the launcher is gone. */
export function hookCommand(home: Home, agent: string, mode: HookMode): string {
  const launcher = quoteForShell(hookFolder(home).launcher);
  return `[ ! -x ${launcher} ] || exec ${launcher} ${agent} ${mode}`;
}

/**
 * Stands between the agents' settings and wherever Homeward is installed. It spares most shell calls
 * the start of Node, and hides any fault of ours: an agent hears only of an offer, by exit code 2.
 */
function launcherScript(home: Home): string {
  const [node, entry] = [process.execPath, process.argv[1] ?? ""].map(quoteForShell);
  return `#!/bin/sh
# Written by homeward setup, and renewed by homeward serve.
input=$(cat)
[ -z "$${HOSTED_VARIABLE}" ] || exit 0
if [ "$2" = call ]; then
  case $input in
    ${OF_INTEREST.join(" | ")}) ;;
    *) exit 0 ;;
  esac
fi
set -- hook "$1" "$2" --home ${quoteForShell(home.folder)} --agent-pid "$PPID" --launcher-pid "$$"
if [ -x ${node} ] && [ -f ${entry} ]; then set -- ${node} ${entry} "$@"; else set -- homeward "$@"; fi
{ offer=$(printf '%s' "$input" | "$@"); } 2>/dev/null || exit 0
# Whatever else was printed, as by a module that Node preloads, is not for the agent.
mark=${quoteForShell(DELIVERY_MARK)}
case $offer in *"$mark"*) ;; *) exit 0 ;; esac
printf '%s\\n' "$mark\${offer#*"$mark"}" >&2
exit 2
`;
}

export function isLauncherCurrent(home: Home): boolean {
  const { launcher } = hookFolder(home);
  return existsSync(launcher) && readFileSync(launcher, "utf8") === launcherScript(home);
}

export function writeLauncher(home: Home): void {
  const { launcher } = hookFolder(home);
  mkdirSync(dirname(launcher), { recursive: true, mode: 0o700 });
  writePrivateFile(launcher, launcherScript(home));
  chmodSync(launcher, 0o700);
}
