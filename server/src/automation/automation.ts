import { describeError, SECOND_MS } from "@homeward/base";
import { bindBranchPr } from "../auto-binding/branch-pr.ts";
import { bindTypedReview, bindWorktreePr } from "../auto-binding/named-pr.ts";
import { watchShellCalls } from "../auto-binding/watch-shell-calls.ts";
import { type CheckoutGuard, createCheckoutGuard } from "../checkout/checkout-guard.ts";
import type { Core } from "../core.ts";
import type { SessionHooks, Unread } from "../hooks.ts";
import type { Machine } from "../machine/machine.ts";
import { isChannel, type NewSession, type Session } from "../sessions/session.ts";
import { createSidecars } from "../sidecars/sidecars.ts";
import { createStateRefresh } from "../state-refresh/state-refresh.ts";
import { createWorktrees } from "../worktrees/worktrees.ts";
import { createLookups } from "./lookups.ts";

/** How long a turn's end waits for gh, so that it usually reads as ended with its PR bound. */
const LOOKUP_GRACE_MS = 5 * SECOND_MS;

/** What a daemon can do only with the user's machine at hand. */
export interface Automation {
  machine: Machine;
  checkout: CheckoutGuard;
  hooks: SessionHooks;
}

export function createAutomation(core: Core, machine: Machine): Automation {
  const checkout = createCheckoutGuard(core, machine);
  const worktrees = createWorktrees(core, machine);
  const sidecars = createSidecars(core, machine);
  const refresh = createStateRefresh(core, machine);
  const shellCalls = watchShellCalls(core, machine);
  const lookups = createLookups(core.clock);

  /** A channel's session answers in public, so it is never made a PR's private follower. */
  function bindLater(session: Session, bind: () => Promise<void> | undefined): void {
    if (isChannel(session)) return;
    const lookup = bind()?.catch((error: unknown) => {
      const fields = { sessionId: session.id, cause: describeError(error) };
      core.log.warn(fields, "A pull request could not be bound");
    });
    if (lookup !== undefined) lookups.add(session.id, lookup);
  }

  const hooks: SessionHooks = {
    features: ["worktrees"],
    async start(): Promise<void> {
      checkout.recover();
      refresh.start();
    },
    async stop(): Promise<void> {
      refresh.stop();
      await lookups.settled(LOOKUP_GRACE_MS);
    },
    makeDirectory: worktrees.make,
    async sessionCreated(session: Session): Promise<void> {
      await checkout.noteBranch(session);
      bindLater(session, () => bindWorktreePr(core, machine, core.sessions.require(session.id)));
      await lookups.settled(LOOKUP_GRACE_MS, session.id);
    },
    async sessionDeleted(session: NewSession): Promise<void> {
      checkout.forget(session.id);
      sidecars.dismiss(session);
      await worktrees.remove(session);
    },
    holdReason: checkout.holdReason,
    heldFor: checkout.heldFor,
    takenOver: checkout.takenOver,
    beforeRestore: checkout.beforeRestore,
    afterRestore: checkout.noteOwnUse,
    turnStarted(session, { text, relayed }): void {
      if (!relayed) bindLater(session, () => bindTypedReview(core, machine, session, text));
    },
    toolCall: (session, update) => bindLater(session, () => shellCalls.hear(session, update)),
    async turnEnded(session: Session): Promise<void> {
      shellCalls.forget(session.id);
      await checkout.turnEnded(session);
      if (session.worktree) bindLater(session, () => bindBranchPr(core, machine, session));
      await lookups.settled(LOOKUP_GRACE_MS, session.id);
    },
    agentClosed: checkout.agentClosed,
    async beforeSnapshot(): Promise<Unread> {
      const unread = await sidecars.sync();
      await checkout.refresh();
      return unread;
    },
  };
  return { machine, checkout, hooks };
}
