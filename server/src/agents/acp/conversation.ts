import type { NewSessionResponse, SessionInfo } from "@agentclientprotocol/sdk";
import { MAX_AGENT_LIST_PAGES } from "../../limits.ts";
import type { RestoreResult } from "../agent.ts";
import { type AgentError, fieldsOf } from "../dialects/dialect.ts";
import { describeAgentError, readAgentError } from "./agent-error.ts";
import type { Handshake } from "./connection.ts";

const METHOD_NOT_FOUND = -32601;

export interface Setting {
  cwd: string;
  /** The agent's own permission mode, where the user chose one. */
  mode: string | undefined;
}

export async function createConversation(agent: Handshake, setting: Setting): Promise<string> {
  const answer = await agent.peer.request("session/new", { cwd: setting.cwd, mcpServers: [] });
  // The SDK checks what an agent asks, but not what it answers.
  if (typeof answer?.sessionId !== "string") throw new Error("its new session has no id");
  await setMode(agent, answer, setting.mode);
  return answer.sessionId;
}

/** Resume is preferred, because load also replays the whole history. */
export function restoreMethod({
  capabilities,
}: Handshake): "session/resume" | "session/load" | undefined {
  if (capabilities.sessionCapabilities?.resume) return "session/resume";
  return capabilities.loadSession ? "session/load" : undefined;
}

export async function restoreConversation(
  agent: Handshake,
  { cwd, mode }: Setting,
  sessionId: string,
): Promise<RestoreResult> {
  const method = restoreMethod(agent);
  if (method === undefined) return { outcome: "lost", cause: "it has neither resume nor load" };
  let answer: Pick<NewSessionResponse, "modes"> | undefined;
  try {
    answer = await agent.peer.request(method, { sessionId, cwd, mcpServers: [] });
  } catch (error) {
    if (!(await isGone(agent, { cwd, sessionId }, readAgentError(error)))) throw error;
    return { outcome: "lost", cause: "it no longer has the conversation" };
  }
  await setMode(agent, { sessionId, modes: answer?.modes }, mode);
  return { outcome: "restored" };
}

async function isGone(
  agent: Handshake,
  { cwd, sessionId }: { cwd: string; sessionId: string },
  error: AgentError,
): Promise<boolean> {
  if (agent.dialect.isUnknownSession(error)) return true;
  if (!agent.dialect.listsEverySession) return false;
  return (await listConversations(agent, cwd)).every((listed) => listed.sessionId !== sessionId);
}

/** Some agents can be asked. Most others refuse a new session, and the rest only a prompt. */
export async function checkLogin(
  { peer, capabilities }: Handshake,
  cwd: string,
): Promise<"confirmed" | "not-refused"> {
  // The SDK does not know this method yet.
  const { state } = fieldsOf(
    fieldsOf(capabilities.auth).status && (await peer.request("auth/status", {})),
  );
  if (state === "unauthenticated") throw new Error("Authentication required");
  if (state === "authenticated") return "confirmed";
  await peer.request("session/new", { cwd, mcpServers: [] });
  return "not-refused";
}

/** An agent that has modes and refuses the chosen one is not used: it might ask less than meant. */
async function setMode(
  { peer }: Handshake,
  { sessionId, modes }: NewSessionResponse,
  modeId: string | undefined,
): Promise<void> {
  if (modeId === undefined || modes?.currentModeId === modeId) return;
  await peer.request("session/set_mode", { sessionId, modeId }).catch((error: unknown) => {
    if (!modes && readAgentError(error).code === METHOD_NOT_FOUND) return;
    const offered = modes?.availableModes.map((mode) => mode.id).join(", ") ?? "unknown";
    throw new Error(
      `it refused the mode ${modeId} (${describeAgentError(error)}), and its modes are ${offered}`,
    );
  });
}

export async function listConversations({ peer }: Handshake, cwd: string): Promise<SessionInfo[]> {
  const sessions: SessionInfo[] = [];
  let cursor: string | undefined;
  for (let page = 0; page < MAX_AGENT_LIST_PAGES; page += 1) {
    const answer = await peer.request("session/list", { cwd, cursor });
    sessions.push(...answer.sessions);
    if (!answer.nextCursor) break;
    cursor = answer.nextCursor;
  }
  return sessions;
}
