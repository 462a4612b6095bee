import { isoTime } from "@homeward/base";
import type { AdoptableSessionsSchema, AdoptRequestSchema } from "@homeward/openapi";
import type { z } from "zod";
import { chooseAgent } from "../agents/choose-agent.ts";
import type { Automation } from "../automation/automation.ts";
import { bindByHand } from "../bindings/binding-routes.ts";
import type { Core } from "../core.ts";
import { ghPlaceOf, type Machine } from "../machine/machine.ts";
import type { Agent } from "../ports.ts";
import { Refusal } from "../refusal.ts";
import { isChannel, isHidden, type NewSession, titleOf } from "../sessions/session.ts";
import { findByConversation } from "../sidecars/import-chat.ts";
import { askAgent } from "./ask-agent.ts";
import { type FoundPr, findPr } from "./find-pr.ts";

type AdoptRequest = z.infer<typeof AdoptRequestSchema>;
type Adoptable = z.infer<typeof AdoptableSessionsSchema>["sessions"][number];

export async function listAdoptable(
  core: Core,
  request: Pick<AdoptRequest, "cwd" | "agent">,
): Promise<Adoptable[]> {
  const name = chooseAgent(core, request.agent);
  const { cwd } = await core.workspaces.locate(request.cwd);
  const sessions = await askAgent(core, { name, cwd }, async (agent) => {
    if ((await agent.describe()).canList) return readList(agent);
    const message = `The agent ${name} cannot list its sessions. Name one with --session ID.`;
    throw new Refusal("agent_unsupported", message);
  });
  return sessions.filter(({ sessionId }) => isPersonal(findByConversation(core, sessionId)));
}

/** Stores nothing unless the PR is found and the agent can restore the session. Returns its id. */
export async function adoptSession(
  core: Core,
  { machine, checkout }: Automation,
  request: AdoptRequest,
): Promise<string> {
  const draft = findByConversation(core, request.sessionId) ?? (await draftOf(core, request));
  if (!isPersonal(draft)) {
    throw new Refusal(
      "invalid_request",
      "This session is a channel's or a machine's. Choose another.",
    );
  }
  const pr = request.bind && (await findPr(machine, ghPlaceOf(machine, draft), request.bind.pr));
  const listed = await checkRestorable(core, draft);
  const branch = await branchFor(machine, draft, pr);

  core.database.transaction(() => {
    const session =
      core.sessions.find(draft.id) ?? core.sessions.add({ ...draft, title: listed?.title ?? "" });
    core.sessions.setArchived(session.id, false);
    core.sessions.setCheckout(session.id, {
      branch,
      head: branch === session.branch ? session.head : undefined,
    });
    if (listed?.updatedAt) checkout.noteUseElsewhere(session, Date.parse(listed.updatedAt));
    if (pr !== undefined) bindByHand(core, session.id, pr);
  });
  await checkout.holdReason(core.sessions.require(draft.id));
  return draft.id;
}

async function draftOf(core: Core, request: AdoptRequest): Promise<NewSession> {
  const agent = chooseAgent(core, request.agent);
  const { workspace, cwd } = await core.workspaces.locate(request.cwd);
  return {
    id: request.sessionId,
    agent,
    agentSessionId: request.sessionId,
    history: "kept",
    sourceType: "default",
    workspaceCwd: workspace.cwd,
    cwd,
    title: "",
  };
}

function isPersonal(session: NewSession | undefined): boolean {
  return session === undefined || !(isChannel(session) || isHidden(session));
}

/** Returns the session as the agent listed it before we touched it. */
async function checkRestorable(core: Core, session: NewSession): Promise<Adoptable | undefined> {
  const { id, agent: name, agentSessionId, cwd } = session;
  if (core.pool.has(id) || session.history === "none") return undefined;
  return askAgent(core, { name, cwd }, async (agent) => {
    const sessions = (await agent.describe()).canList ? await readList(agent) : [];
    const result = await agent.restore(agentSessionId);
    if (result.outcome === "restored")
      return sessions.find(({ sessionId }) => sessionId === agentSessionId);
    throw new Refusal(
      "session_not_found",
      `The agent ${name} cannot restore ${agentSessionId} in ${cwd}: ${result.cause}. ` +
        "Check the id, the agent and the directory.",
    );
  });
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
