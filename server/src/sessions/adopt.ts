import { isoTime } from "@homeward/base";
import type { AdoptableSessionsSchema, AdoptRequestSchema } from "@homeward/openapi";
import type { z } from "zod";
import { type Agent, type AgentSettings, type Choice, ChoiceError } from "../agents/agent.ts";
import type { AgentPool } from "../agents/pool.ts";
import { type AgentRoster, choiceRefused } from "../agents/roster.ts";
import { bindByHand, type FoundPr, findPr } from "../bindings/by-hand.ts";
import type { CheckoutGuard } from "../checkout/guard.ts";
import type { Workspaces } from "../checkout/workspaces.ts";
import { type Machine, placeOf } from "../machine/machine.ts";
import { Refusal } from "../refusal.ts";
import { isChannel, isHidden, type NewSession, titleOf } from "../store/session.ts";
import type { Store } from "../store/store.ts";

type AdoptRequest = z.infer<typeof AdoptRequestSchema>;
type Adoptable = z.infer<typeof AdoptableSessionsSchema>["sessions"][number];

/** Takes in the sessions that people began in an agent's own program. */
export interface Adoption {
  list(request: Pick<AdoptRequest, "cwd" | "agent" | "trust">): Promise<Adoptable[]>;
  /** Stores nothing unless the PR is found and the agent can restore the session. Returns its id. */
  adopt(request: AdoptRequest): Promise<string>;
}

interface AdoptionOptions {
  store: Store;
  roster: AgentRoster;
  pool: AgentPool;
  workspaces: Workspaces;
  checkout: CheckoutGuard;
  machine: Machine;
}

export function createAdoption(options: AdoptionOptions): Adoption {
  const { store, roster, pool, workspaces, checkout, machine } = options;

  async function list(
    request: Pick<AdoptRequest, "cwd" | "agent" | "trust">,
  ): Promise<Adoptable[]> {
    const name = roster.choose(request.agent);
    const { cwd } = await workspaces.consider(request);
    const sessions = await roster.ask({ name, cwd }, async (agent) => {
      if ((await agent.describe()).canList) return readList(agent);
      const message = `The agent ${name} cannot list its sessions. Name one with --session ID.`;
      throw new Refusal("agent_unsupported", message);
    });
    return sessions.filter(({ sessionId }) =>
      isPersonal(store.sessions.findByConversation(sessionId)),
    );
  }

  async function adopt(request: AdoptRequest): Promise<string> {
    const draft = store.sessions.findByConversation(request.sessionId) ?? (await draftOf(request));
    if (!isPersonal(draft)) {
      throw new Refusal(
        "invalid_request",
        "This session is a channel's or a machine's. Choose another.",
      );
    }
    const pr = request.bind && (await findPr(machine, placeOf(machine, draft), request.bind.pr));
    const { mode, model } = { ...draft.settings?.chosen, ...request };
    const { listed, settings } = await checkRestorable(draft, { mode, model });
    const branch = await branchFor(machine, draft, pr);
    if (request.trust) await workspaces.register(request.cwd);

    store.transaction(() => {
      const session =
        store.sessions.find(draft.id) ??
        store.sessions.add({ ...draft, title: listed?.title ?? "" });
      store.sessions.setArchived(session.id, false);
      store.sessions.setSettings(session.id, settings ?? { chosen: { mode, model } });
      store.sessions.setCheckout(session.id, {
        branch,
        head: branch === session.branch ? session.head : undefined,
      });
      if (listed?.updatedAt) checkout.noteUseElsewhere(session, Date.parse(listed.updatedAt));
      // Setting either can write to the conversation.
      if ((mode ?? model) !== undefined) checkout.noteOwnUse(session);
      if (pr !== undefined) bindByHand(store, session.id, pr);
    });
    await checkout.holdReason(store.sessions.require(draft.id));
    return draft.id;
  }

  async function draftOf(request: AdoptRequest): Promise<NewSession> {
    const agent = roster.choose(request.agent);
    const { workspaceCwd, cwd } = await workspaces.consider(request);
    return {
      id: request.sessionId,
      agent,
      agentSessionId: request.sessionId,
      history: "kept",
      sourceType: "default",
      workspaceCwd,
      cwd,
      title: "",
    };
  }

  /** Tries the choice too. `listed` is the session as the agent listed it before we touched it. */
  async function checkRestorable(
    session: NewSession,
    choice: Choice,
  ): Promise<{ listed?: Adoptable | undefined; settings?: AgentSettings | undefined }> {
    const { id, agent: name, agentSessionId, cwd } = session;
    const running = await pool.find(id)?.catch(() => undefined);
    if (running !== undefined) {
      await running.choose?.(choice).catch((error: unknown) => {
        throw error instanceof ChoiceError ? choiceRefused(name, error) : error;
      });
      return { settings: running.settings?.() };
    }
    if (session.history === "none" || store.terminals.isOpen(agentSessionId)) return {};
    return roster.ask({ name, cwd, choice }, async (agent) => {
      const sessions = (await agent.describe()).canList ? await readList(agent) : [];
      const result = await agent.restore(agentSessionId);
      const listed = sessions.find(({ sessionId }) => sessionId === agentSessionId);
      if (result.outcome === "restored") return { listed, settings: agent.settings?.() };
      throw new Refusal(
        "session_not_found",
        `The agent ${name} cannot restore ${agentSessionId} in ${cwd}: ${result.cause}. ` +
          "Check the id, the agent and the directory.",
      );
    });
  }

  return { list, adopt };
}

function isPersonal(session: NewSession | undefined): boolean {
  return session === undefined || !(isChannel(session) || isHidden(session));
}

/**
 * A person may have moved on before they hand over. If the PR's branch is here, the work is on it.
 */
async function branchFor(
  { git }: Machine,
  session: NewSession,
  pr: FoundPr | undefined,
): Promise<string | undefined> {
  const head = session.worktree ? undefined : pr?.headBranch;
  return head !== undefined && (await git.hasBranch(session.cwd, head))
    ? head
    : git.branch(session.cwd);
}

/** Latest first. */
async function readList(agent: Agent): Promise<Adoptable[]> {
  return (await agent.list())
    .map((session) => ({ ...session, at: Date.parse(session.updatedAt ?? "") || 0 }))
    .sort((one, other) => other.at - one.at)
    .map(({ sessionId, title, at }) => ({
      sessionId,
      title: titleOf(title ?? ""),
      updatedAt: at === 0 ? undefined : isoTime(at),
    }));
}
