import { describeError, keyOfAddress, type Log } from "@homeward/base";
import type { BackfillResultSchema } from "@homeward/openapi";
import type { z } from "zod";
import { chatPath, readWorktreeNames, sessionIdsWith } from "../agents/qwen-files.ts";
import type { Workspace, Workspaces } from "../checkout/workspaces.ts";
import type { Machine } from "../machine/machine.ts";
import { lookUpStatuses } from "../machine/pr-statuses.ts";
import { findRepositories } from "../machine/repositories.ts";
import { keyOf, type PrOffer } from "../store/binding.ts";
import { isChannel, isHidden, type Session } from "../store/session.ts";
import type { Store } from "../store/store.ts";
import { type Mention, placeMention, reviewMention, worktreeMention } from "./mentions.ts";
import { fitIntoList, type PlannedPr, planBindings } from "./plan.ts";
import { type ChatsSource, describeChat } from "./sidecars/read-chat.ts";
import type { Sidecars } from "./sidecars/sidecars.ts";
import { readTypedTexts } from "./sidecars/transcript.ts";
import { storeStatuses } from "./state-refresh.ts";

type Counts = z.infer<typeof BackfillResultSchema>["workspaces"][number];
type Tally = Pick<Counts, "bound" | "written" | "alreadyBound" | "overLimit">;

interface SessionMentions {
  mentions: Mention[];
  /** Stores a session that only Qwen Code knew, so it is called only when there is a PR to bind. */
  session(): Session | undefined;
}

/** Binds the PRs that stored sessions reviewed or were made for. A second run changes nothing. */
export type Backfill = () => Promise<Counts[]>;

interface BackfillOptions {
  store: Store;
  workspaces: Workspaces;
  sidecars: Sidecars;
  machine: Machine;
  log: Log;
}

export function createBackfill(options: BackfillOptions): Backfill {
  const { store, workspaces, sidecars, machine, log } = options;

  async function backfill(): Promise<Counts[]> {
    await workspaces.check();
    await sidecars.sync();
    const results: Counts[] = [];
    for (const workspace of workspaces.list().filter(({ trusted }) => trusted)) {
      const counts = noCounts(workspace.cwd);
      await backfillWorkspace(workspace, counts).catch((error: unknown) => {
        counts.error = `It could not be scanned: ${describeError(error)}`;
      });
      results.push(counts);
    }
    return results;
  }

  async function backfillWorkspace(workspace: Workspace, counts: Counts): Promise<void> {
    if (workspace.unreadable !== undefined) throw new Error(workspace.unreadable);
    const place = { cwd: workspace.cwd };
    const repositories = await findRepositories(machine, place);
    const plans = (await findMentions(workspace)).map(({ mentions, session }) => ({
      ...planBindings(mentions, repositories),
      session,
    }));
    const { forge } = repositories;
    // Where only the forge can give a link, one that is stored spares a call.
    const stored = forge.prPath === undefined ? storedUrls(workspace) : [];
    const { invented = [], real = [] } = Object.groupBy(stored, (url) =>
      forge.isInvented?.(url) ? "invented" : "real",
    );
    const links = new Map(real.map((url) => [keyOf(url), url]));
    const linkOf = (pr: PlannedPr): string | undefined =>
      pr.url ?? links.get(keyOfAddress(pr.address));
    // None is asked for twice, so that the next run gets further.
    const asked = plans.flatMap(({ prs }) => prs).filter((pr) => pr.url ?? !linkOf(pr));
    const statuses = await lookUpStatuses(machine, place, [...invented, ...asked]);
    storeStatuses(store, invented, statuses);
    const problem = repositories.problem ?? statuses.problem;
    counts.scanned = plans.length;
    counts.platform = forge.kind;
    if (counts.platform === "github")
      Object.assign(counts, { ghAvailable: !problem, ghError: problem });
    else counts.forgeError = problem;

    for (const { prs, unresolved, session } of plans) {
      const offers = prs.flatMap((pr): PrOffer[] => {
        const status = statuses.statusOf(pr);
        const url = linkOf(pr) ?? status?.url;
        return url
          ? [{ number: pr.address.number, url, source: pr.source, state: status?.state }]
          : [];
      });
      counts.unresolved += unresolved + prs.length - offers.length;
      if (offers.length === 0) continue;
      try {
        const tally = store.transaction(() => bindPlanned(session(), offers));
        for (const name of Object.keys(tally) as (keyof Tally)[]) counts[name] += tally[name];
      } catch (error) {
        counts.writeErrors += 1;
        log.error({ cause: describeError(error) }, "A session's bindings were not backfilled");
      }
    }
  }

  function storedUrls({ cwd }: Workspace): string[] {
    return store.catalog
      .entries()
      .filter(({ session }) => session.workspaceCwd === cwd)
      .flatMap(({ bindings }) => bindings.map(({ url }) => url));
  }

  function bindPlanned(session: Session | undefined, prs: readonly PrOffer[]): Tally {
    if (session === undefined) return { bound: 0, written: 0, alreadyBound: 0, overLimit: 0 };
    const before = store.bindings.list(session.id);
    const fitting = fitIntoList(prs, before);
    // As old as its session, so that importing history wakes nobody.
    const offers = fitting.map((pr) => ({ ...pr, boundAt: session.createdAt }));
    const change = store.bindings.bind(session.id, offers, { automatic: true });
    return {
      bound: change.added,
      written: Number(JSON.stringify(store.bindings.list(session.id)) !== JSON.stringify(before)),
      alreadyBound: change.alreadyBound,
      overLimit: change.overLimit + prs.length - fitting.length,
    };
  }

  /**
   * One entry for each of the workspace's sessions. Neither a branch's name nor a recorded
   * `gh pr create` is a source: a branch is shared by unrelated sessions, and output can be echoed.
   */
  async function findMentions({ cwd, sidecars: folder }: Workspace): Promise<SessionMentions[]> {
    const found = new Map<string, SessionMentions>();
    for (const session of store.sessions.list()) {
      if (session.workspaceCwd !== cwd || isChannel(session) || isHidden(session)) continue;
      const typed = store.turns.prompts(session.id, "typed").map(reviewMention);
      const mentions = [...typed, placeMention(session)].filter((one) => one !== undefined);
      found.set(session.id, { mentions, session: () => store.sessions.find(session.id) });
    }
    if (folder === undefined) return [...found.values()];

    const source = { cwd, folder };
    for (const id of sessionIdsWith("transcript", (await machine.files.list(folder)) ?? [])) {
      const chat = await describeChat(machine.files, source, id).catch((error: unknown) => {
        log.warn({ sessionId: id, cause: describeError(error) }, "A session was not backfilled");
        return undefined;
      });
      const known = store.sessions.findByConversation(id);
      if (chat === undefined || isChannel(known ?? chat)) continue;
      const relayed = known === undefined ? [] : store.turns.prompts(known.id, "relayed");
      const earlier = await readChatMentions(machine, source, id, new Set(relayed));
      const key = known?.id ?? id;
      const mentions = [...earlier, ...(found.get(key)?.mentions ?? [])];
      found.set(key, { mentions, session: () => sidecars.sessionFor(source, chat) });
    }
    return [...found.values()];
  }

  return backfill;
}

function noCounts(workspaceCwd: string): Counts {
  return {
    workspaceCwd,
    scanned: 0,
    bound: 0,
    written: 0,
    alreadyBound: 0,
    overLimit: 0,
    unresolved: 0,
    writeErrors: 0,
    ghAvailable: false,
    platform: "github",
  };
}

/** To Qwen Code, the prompts that we relayed are the user's too. */
async function readChatMentions(
  machine: Machine,
  { folder }: ChatsSource,
  id: string,
  relayed: ReadonlySet<string>,
): Promise<Mention[]> {
  const mentions = [worktreeMention(await readWorktreeNames(machine, folder, id))];
  for await (const text of readTypedTexts(machine.files, chatPath(folder, id, "transcript"))) {
    if (!relayed.has(text)) mentions.push(reviewMention(text));
  }
  return mentions.filter((mention) => mention !== undefined);
}
