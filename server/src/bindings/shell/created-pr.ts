import { resolve } from "node:path";
import { parsePrUrl, SECOND_MS } from "@homeward/base";
import type { ShellCall } from "../../agents/dialects/dialect.ts";
import type { ForgePr } from "../../machine/forges/forge.ts";
import { forgeOfBranch } from "../../machine/forges/forges.ts";
import type { Machine } from "../../machine/machine.ts";
import { isSameRepository } from "../../machine/remote.ts";
import type { Session } from "../../store/session.ts";
import { findCreateCommand } from "./create-command.ts";

/** A shell call that has ended. */
export interface EndedCall {
  shell: ShellCall;
  startedAt: number;
}

/** The PR that the call opened with `gh pr create` or `tea pr create`, if it did. */
export async function findCreatedPr(
  machine: Machine,
  session: Session,
  { shell, startedAt }: EndedCall,
): Promise<ForgePr | undefined> {
  if (!shell.succeeded || shell.background) return undefined;
  const cwd = resolve(session.cwd, shell.directory ?? ".");
  const agentEnv = machine.agentEnv(session.agent);
  const create = findCreateCommand(shell.script, { cwd, env: agentEnv });
  if (create === undefined) return undefined;
  const place = { cwd: create.cwd, env: { ...agentEnv, ...create.env } };
  // Only gh can be pointed at a repository that the branch's remote is not on, by `GH_REPO`.
  const forge = create.program === "gh" ? machine.gh : await forgeOfBranch(machine, place);
  const pr = await forge.currentPr(place);
  const decidesExit = create.decidesExit && shell.reportsFailure;
  const evidence = { output: shell.output, callStartedAt: startedAt, decidesExit };
  return pr && wasCreatedByCall({ pr, ...evidence }) ? pr : undefined;
}

interface CreateEvidence {
  /** What the forge itself attributes to the directory's branch. */
  pr: ForgePr;
  output: string;
  callStartedAt: number;
  /** The call's success proves that the create succeeded. */
  decidesExit: boolean;
}

const LINK = /https?:\/\/[\w.:/~%[\]-]+\/\d+/gi;
const ALREADY_EXISTS = /a pull request for branch .* already exists/i;

/** Whether a shell call made this PR. Any text can be echoed, so text alone never says yes. */
export function wasCreatedByCall(evidence: CreateEvidence): boolean {
  const { pr, output } = evidence;
  return (
    pr.state === "open" &&
    mentions(output, pr.url) &&
    !ALREADY_EXISTS.test(output) &&
    (evidence.decidesExit || isNewerThanCall(evidence))
  );
}

function mentions(output: string, url: string): boolean {
  const address = parsePrUrl(url);
  return (output.match(LINK) ?? [])
    .map(parsePrUrl)
    .some((link) => link && isSameRepository(link, address) && link.number === address?.number);
}

/**
 * `gh pr create || gh pr view` succeeds and prints the URL of an old PR too. This compares two
 * machines' clocks, so it is asked only where the exit code cannot tell. Forges drop milliseconds.
 */
function isNewerThanCall({ pr, callStartedAt }: CreateEvidence): boolean {
  return pr.createdAt !== undefined && pr.createdAt + SECOND_MS > callStartedAt;
}
