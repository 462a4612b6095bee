import { type Clock, describeError, type Log, SECOND_MS } from "@homeward/base";
import { forgeOf, forgeOfBranch } from "../machine/forges/forges.ts";
import { type Machine, placeOf } from "../machine/machine.ts";
import { lookUpStatuses } from "../machine/pr-statuses.ts";
import { findRepositories } from "../machine/repositories.ts";
import { within } from "../promises.ts";
import type { PrOffer } from "../store/binding.ts";
import { isChannel, type Session } from "../store/session.ts";
import type { Store } from "../store/store.ts";
import { type Mention, placeMention, reviewMention, verifiesBranchPr } from "./mentions.ts";
import { planBindings } from "./plan.ts";
import { type EndedCall, findCreatedPr } from "./shell/created-pr.ts";

/** How long a caller waits for a forge, so that a turn usually reads as ended with its PR bound. */
const LOOKUP_GRACE_MS = 5 * SECOND_MS;

/** Binds the pull requests that a session shows to be its own, with nobody asking for it. */
export interface AutoBinder {
  sessionCreated(session: Session): Promise<void>;
  promptTyped(session: Session, text: string): void;
  shellCallEnded(session: Session, call: EndedCall): void;
  turnEnded(session: Session): Promise<void>;
  stop(): Promise<void>;
}

interface AutoBinderOptions {
  store: Store;
  machine: Machine;
  clock: Clock;
  log: Log;
}

export function createAutoBinder({ store, machine, clock, log }: AutoBinderOptions): AutoBinder {
  const sessionByLookup = new Map<Promise<void>, string>();

  /** A channel's session answers in public, so it is never made a PR's private follower. */
  function bindLater(session: Session, bind: () => Promise<void>): void {
    if (isChannel(session)) return;
    const lookup = bind().catch((error: unknown) => {
      const fields = { sessionId: session.id, cause: describeError(error) };
      log.warn(fields, "A pull request could not be bound");
    });
    sessionByLookup.set(lookup, session.id);
    lookup.then(() => sessionByLookup.delete(lookup));
  }

  /** Resolves when the lookups of one session, or of all, have ended, or else after the grace. */
  async function awaitLookups(sessionId?: string): Promise<void> {
    const open = [...sessionByLookup]
      .filter(([, owner]) => sessionId === undefined || owner === sessionId)
      .map(([lookup]) => lookup);
    if (open.length > 0) await within(clock, LOOKUP_GRACE_MS, Promise.all(open));
  }

  /**
   * The user asked for this review just now, so it undoes an earlier unbind, as a bind by hand does.
   */
  async function bindTypedReview(session: Session, typed: string): Promise<void> {
    const mention = reviewMention(typed);
    if (mention !== undefined) {
      store.bindings.bind(session.id, [await offerFor(machine, session, mention)]);
    } else if (verifiesBranchPr(typed)) {
      const place = placeOf(machine, session);
      const pr = await (await forgeOfBranch(machine, place)).currentPr(place);
      if (pr !== undefined) store.bindings.bind(session.id, [{ ...pr, source: "review" }]);
    }
  }

  async function bindCreated(session: Session, call: EndedCall): Promise<void> {
    const pr = await findCreatedPr(machine, session, call);
    if (pr) store.bindings.bind(session.id, [{ ...pr, source: "create" }], { automatic: true });
  }

  async function bindWorktreePr(session: Session): Promise<void> {
    const mention = placeMention(session);
    if (mention === undefined) return;
    store.bindings.bind(session.id, [await offerFor(machine, session, mention)], {
      automatic: true,
    });
  }

  /**
   * No other session shares this worktree's branch, so a PR from it is the session's, however it was
   * made. Another fork can have a branch of the same name, and its PR is not.
   */
  async function bindBranchPr(session: Session): Promise<void> {
    const branch = store.sessions.find(session.id)?.branch;
    if (branch === undefined) return;
    const own = (await machine.git.pushRemote(session.cwd, branch))?.hosted;
    if (own === undefined) return;
    const place = placeOf(machine, session);
    const forge = await forgeOf(machine, place, own);
    const prs = await forge.openPrsFrom(place, branch);
    const isFromOwn = prs.every((pr) => pr.headRepository === own.repository);
    // A remote keeps working under its old name after the repository is renamed.
    const { repository } = isFromOwn
      ? own
      : await forge.repository(place, own.url).catch(() => own);
    const offers = prs
      .filter((pr) => pr.headRepository === repository)
      .map((pr) => ({ ...pr, source: "worktree" as const }));
    if (offers.length > 0) store.bindings.bind(session.id, offers, { automatic: true });
  }

  return {
    async sessionCreated(session) {
      bindLater(session, () => bindWorktreePr(store.sessions.require(session.id)));
      await awaitLookups(session.id);
    },
    promptTyped: (session, text) => bindLater(session, () => bindTypedReview(session, text)),
    shellCallEnded: (session, call) => bindLater(session, () => bindCreated(session, call)),
    async turnEnded(session) {
      if (session.worktree) bindLater(session, () => bindBranchPr(session));
      await awaitLookups(session.id);
    },
    stop: () => awaitLookups(),
  };
}

async function offerFor(machine: Machine, session: Session, mention: Mention): Promise<PrOffer> {
  const place = placeOf(machine, session);
  const repositories = await findRepositories(machine, place);
  const [pr] = planBindings([mention], repositories).prs;
  if (pr === undefined) {
    const fault = `Pull request ${mention.number} is in none of the repositories of ${session.cwd}.`;
    throw new Error(repositories.home ? fault : `${fault} ${repositories.problem}`);
  }
  const status = (await lookUpStatuses(machine, place, [pr.url])).statusOf(pr.url);
  return { number: mention.number, url: pr.url, source: pr.source, state: status?.state };
}
