import { type Clock, describeError, type Log, SECOND_MS, within } from "@homeward/base";
import type { Machine } from "../machine/machine.ts";
import { isChannel, type Session } from "../store/session.ts";
import type { SessionStore } from "../store/session-store.ts";
import type { Lookup } from "./lookups.ts";
import { placeMention, reviewMention, verifiesBranchPr } from "./mentions.ts";
import type { PendingLookups } from "./pending-lookups.ts";
import { type EndedCall, readCreateCall } from "./shell/created-pr.ts";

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
  sessions: SessionStore;
  lookups: PendingLookups;
  machine: Machine;
  clock: Clock;
  log: Log;
}

export function createAutoBinder(options: AutoBinderOptions): AutoBinder {
  const { sessions, lookups, machine, clock, log } = options;
  const sessionByLookup = new Map<Promise<void>, string>();

  /** A channel's session answers in public, so it is never made a PR's private follower. */
  function bindLater(
    session: Session,
    choose: () => Promise<Lookup | undefined>,
    cause = { automatic: true },
  ): void {
    if (isChannel(session)) return;
    const firstTry = choose()
      .then((lookup) => lookup && lookups.begin(session.id, lookup, cause))
      .catch((error: unknown) => {
        const fields = { sessionId: session.id, cause: describeError(error) };
        log.warn(fields, "A pull request could not be bound");
      });
    sessionByLookup.set(firstTry, session.id);
    firstTry.then(() => sessionByLookup.delete(firstTry));
  }

  /** Resolves when the lookups of one session, or of all, have ended, or else after the grace. */
  async function awaitLookups(sessionId?: string): Promise<void> {
    const open = [...sessionByLookup]
      .filter(([, owner]) => sessionId === undefined || owner === sessionId)
      .map(([lookup]) => lookup);
    if (open.length > 0) await within(clock, LOOKUP_GRACE_MS, Promise.all(open));
  }

  async function typedReview({ cwd }: Session, typed: string): Promise<Lookup | undefined> {
    const mention = reviewMention(typed);
    if (mention !== undefined) return { kind: "mention", mention };
    if (!verifiesBranchPr(typed)) return undefined;
    return { kind: "verify", branch: await machine.git.branch(cwd) };
  }

  return {
    async sessionCreated(session) {
      bindLater(session, async () => {
        const mention = placeMention(sessions.require(session.id));
        return mention && { kind: "mention", mention };
      });
      await awaitLookups(session.id);
    },
    // The user asked for this review just now, so it undoes an earlier unbind, as a bind by hand does.
    promptTyped: (session, text) =>
      bindLater(session, () => typedReview(session, text), { automatic: false }),
    shellCallEnded: (session, call) =>
      bindLater(session, async () => {
        const create = await readCreateCall(machine, session, call);
        return create && { kind: "create", ...create };
      }),
    async turnEnded(session) {
      const branch = session.worktree && sessions.find(session.id)?.branch;
      if (branch) bindLater(session, async () => ({ kind: "worktree", branch }));
      await awaitLookups(session.id);
    },
    stop() {
      lookups.stop();
      return awaitLookups();
    },
  };
}
