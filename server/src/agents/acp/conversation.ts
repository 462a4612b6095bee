import type { NewSessionRequest, SessionInfo } from "@agentclientprotocol/sdk";
import { MAX_AGENT_LIST_PAGES } from "../../limits.ts";
import type { RestoreResult } from "../agent.ts";
import { type AgentError, fieldsOf } from "../dialects/dialect.ts";
import { readAgentError } from "./agent-error.ts";
import type { Handshake } from "./connection.ts";
import type { Settings } from "./settings.ts";

interface Place {
  cwd: string;
  settings: Settings;
}

export async function createConversation(agent: Handshake, place: Place): Promise<string> {
  const answer = await agent.peer.request("session/new", openingOf(agent, place));
  // The SDK checks what an agent asks, but not what it answers.
  if (typeof answer?.sessionId !== "string") throw new Error("its new session has no id");
  await place.settings.open(agent, answer.sessionId, answer);
  return answer.sessionId;
}

function openingOf({ dialect }: Handshake, { cwd }: Place): NewSessionRequest {
  return { cwd, mcpServers: [], ...(dialect.sessionMeta && { _meta: dialect.sessionMeta }) };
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
  place: Place,
  sessionId: string,
): Promise<RestoreResult> {
  const method = restoreMethod(agent);
  if (method === undefined) return { outcome: "lost", cause: "it has neither resume nor load" };
  let answer: unknown;
  try {
    answer = await agent.peer.request(method, { sessionId, ...openingOf(agent, place) });
  } catch (error) {
    if (!(await isGone(agent, { cwd: place.cwd, sessionId }, readAgentError(error)))) throw error;
    return { outcome: "lost", cause: "it no longer has the conversation" };
  }
  await place.settings.open(agent, sessionId, answer);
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
