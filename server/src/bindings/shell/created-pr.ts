import { resolve } from "node:path";
import { findPrLinks, type PrLink, parsePrUrl, SECOND_MS } from "@homeward/base";
import type { ShellCall } from "../../agents/dialects/dialect.ts";
import { prsOfBranch } from "../../machine/branch-prs.ts";
import type { ForgePr } from "../../machine/forges/forge.ts";
import type { Machine } from "../../machine/machine.ts";
import { isSameRepository } from "../../machine/remote.ts";
import type { BindingSource } from "../../store/binding.ts";
import type { Session } from "../../store/session.ts";
import { findCreateCommand } from "./create-command.ts";

/** A shell call that has ended. */
export interface EndedCall {
  shell: ShellCall;
  startedAt: number;
}

/** All that is needed to ask about a create, now or after a restart. */
export interface CreateCall {
  /** Read again at each try, so that no token that it takes from the environment is stored. */
  script: string;
  /** Where the script began, from the session's directory. */
  directory: string;
  /** The links in its output. */
  output: string;
  reportsFailure: boolean;
  startedAt: number;
  /** What the create's directory was on when the call ended. */
  branch: string | undefined;
}

/** It has no `source` if the call only pushed to it. */
type CallsPr = ForgePr & { source: BindingSource | undefined };

/** How git shows what the server said. */
const FROM_SERVER = /remote: +\S+/g;

/** Nothing, unless the call may have opened a PR with a forge's program, or pushed to one on GitLab. */
export async function readCreateCall(
  machine: Machine,
  session: Pick<Session, "agent" | "cwd">,
  { shell, startedAt }: EndedCall,
): Promise<CreateCall | undefined> {
  if (!shell.succeeded || shell.background) return undefined;
  const { script, reportsFailure } = shell;
  const directory = shell.directory ?? ".";
  const create = commandOf(machine, session, { script, directory });
  if (create === undefined || ALREADY_EXISTS.test(shell.output)) return undefined;
  const printed = create.program === "git" ? pushedLinks(shell.output) : findPrLinks(shell.output);
  const links = new Set(printed.map(({ page }) => page));
  if (links.size === 0) return undefined;
  const branch = await machine.git.branch(create.cwd);
  return { script, directory, output: [...links].join("\n"), reportsFailure, startedAt, branch };
}

function pushedLinks(output: string): PrLink[] {
  return (output.match(FROM_SERVER) ?? [])
    .flatMap(findPrLinks)
    .filter(({ forge }) => forge === "gitlab");
}

/** The PR that the call opened, or one of the user's own that it pushed to. */
export async function findCreatedPr(
  machine: Machine,
  session: Pick<Session, "agent" | "cwd">,
  call: CreateCall,
): Promise<CallsPr | undefined> {
  const create = commandOf(machine, session, call);
  if (create === undefined) return undefined;
  const place = { cwd: create.cwd, env: { ...machine.agentEnv(session.agent), ...create.env } };
  // Only gh can be pointed at a repository that the branch's remote is not on, by `GH_REPO`.
  const forge = create.program === "gh" ? machine.gh : undefined;
  const prs = await prsOfBranch(machine, place, call.branch, forge);
  // Any text can be echoed, so text alone never says yes.
  const pr = prs.find(({ state, url }) => state === "open" && mentions(call.output, url));
  if (pr === undefined) return undefined;
  const isPush = create.program === "git";
  const exitProvesIt = !isPush && create.decidesExit && call.reportsFailure;
  if (exitProvesIt || isNewerThan(call, pr)) return { ...pr, source: "create" };
  // GitLab prints the link to all who push to a shared branch, whoever opened its merge request.
  return isPush && pr.isOwn ? { ...pr, source: undefined } : undefined;
}

/** The create in a script, with the directory in which it runs. */
export function commandOf(
  machine: Machine,
  session: Pick<Session, "agent" | "cwd">,
  { script, directory }: Pick<CreateCall, "script" | "directory">,
): ReturnType<typeof findCreateCommand> {
  const start = { cwd: resolve(session.cwd, directory), env: machine.agentEnv(session.agent) };
  return findCreateCommand(script, start);
}

const ALREADY_EXISTS = /a pull request for branch .* already exists/i;

function mentions(output: string, url: string): boolean {
  const address = parsePrUrl(url);
  return findPrLinks(output).some(
    ({ address: link }) => isSameRepository(link, address) && link.number === address?.number,
  );
}

/**
 * `gh pr create || gh pr view` succeeds and prints the URL of an old PR too. This compares two
 * machines' clocks, so it is asked only where the exit code cannot tell. Forges drop milliseconds.
 */
function isNewerThan({ startedAt }: CreateCall, pr: ForgePr): boolean {
  return pr.createdAt !== undefined && pr.createdAt + SECOND_MS > startedAt;
}
