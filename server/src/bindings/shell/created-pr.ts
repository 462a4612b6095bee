import { resolve } from "node:path";
import { type Clock, parsePrUrl, SECOND_MS } from "@homeward/base";
import { type Dialect, mergeToolCall, type ToolCall } from "../../agents/dialects/dialect.ts";
import { MAX_OPEN_TOOL_CALLS } from "../../limits.ts";
import type { ForgePr } from "../../machine/forges/forge.ts";
import { forgeOfBranch } from "../../machine/forges/forges.ts";
import type { Machine } from "../../machine/machine.ts";
import { isSameRepository } from "../../machine/remote.ts";
import type { BindingStore } from "../../store/binding-store.ts";
import type { Session } from "../../store/session.ts";
import { boundedJson } from "../../store/transcript-store.ts";
import { findCreateCommand } from "./create-command.ts";

interface ShellCallWatch {
  /** Returns the lookup that it began, when this update ends a call. */
  hear(session: Session, dialect: Dialect, update: ToolCall): Promise<void> | undefined;
  /** Drops the calls that a turn left unfinished. */
  forget(sessionId: string): void;
}

interface OpenCall {
  call: ToolCall;
  startedAt: number;
}

/** Binds the PR that an agent opens with `gh pr create` or `tea pr create`. */
export function watchShellCalls(
  bindings: BindingStore,
  machine: Machine,
  clock: Clock,
): ShellCallWatch {
  const openCalls = new Map<string, Map<string, OpenCall>>();

  function hear(session: Session, dialect: Dialect, update: ToolCall): Promise<void> | undefined {
    const calls = openCalls.get(session.id) ?? new Map<string, OpenCall>();
    openCalls.set(session.id, calls);
    const known = calls.get(update.toolCallId);
    const call = mergeToolCall(known?.call, update);
    const startedAt = known?.startedAt ?? clock.now();
    if (call.status === "completed" || call.status === "failed") {
      calls.delete(call.toolCallId);
      return bindCreated(session, dialect, { call, startedAt });
    }
    // An agent that never ends its calls must not fill our memory, by their number or their size.
    const kept: ToolCall | null = JSON.parse(boundedJson(call) ?? "null");
    if (kept !== null) calls.set(kept.toolCallId, { call: kept, startedAt });
    if (calls.size > MAX_OPEN_TOOL_CALLS) calls.delete(calls.keys().next().value ?? "");
    return undefined;
  }

  async function bindCreated(
    session: Session,
    dialect: Dialect,
    { call, startedAt }: OpenCall,
  ): Promise<void> {
    const shell = dialect.shellCall(call);
    if (!shell?.succeeded || shell.background) return;
    const cwd = resolve(session.cwd, shell.directory ?? ".");
    const agentEnv = machine.agentEnv(session.agent);
    const create = findCreateCommand(shell.script, { cwd, env: agentEnv });
    if (create === undefined) return;
    const place = { cwd: create.cwd, env: { ...agentEnv, ...create.env } };
    // Only gh can be pointed at a repository that the branch's remote is not on, by `GH_REPO`.
    const forge = create.program === "gh" ? machine.gh : await forgeOfBranch(machine, place);
    const pr = await forge.currentPr(place);
    const { decidesExit } = create;
    if (
      pr &&
      wasCreatedByCall({ pr, output: shell.output, callStartedAt: startedAt, decidesExit })
    ) {
      bindings.bind(session.id, [{ ...pr, source: "create" }], { automatic: true });
    }
  }

  return { hear, forget: (sessionId) => void openCalls.delete(sessionId) };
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
