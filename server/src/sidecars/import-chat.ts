import { isDeepStrictEqual } from "node:util";
import { keyOf } from "../bindings/binding.ts";
import type { Core } from "../core.ts";
import { isChannel, type Session, titleOf } from "../sessions/session.ts";
import { createImportStore } from "./import-store.ts";
import type { Chat, ChatsSource } from "./read-chat.ts";
import type { SidecarPr } from "./sidecar-file.ts";

/**
 * Our record of a conversation, whether we began it or not, and whatever its agent is called here.
 */
export function findByConversation(core: Core, agentSessionId: string): Session | undefined {
  const sessions = core.agents.names.map((name) =>
    core.sessions.findByAgentSession(name, agentSessionId),
  );
  return sessions.find(Boolean) ?? core.sessions.find(agentSessionId);
}

/**
 * The chat's session, stored under Qwen Code's own id if it is new. None if a person deleted it
 * here.
 */
export function sessionForChat(core: Core, source: ChatsSource, chat: Chat): Session | undefined {
  const known = findByConversation(core, chat.id);
  const imports = createImportStore(core.database);
  if (known !== undefined || imports.find(chat.id) !== undefined) return known;
  imports.put({ agentSessionId: chat.id, folder: source.folder, prs: [], hasLeft: false });
  const session = {
    id: chat.id,
    agent: core.agents.names.includes("qwen") ? "qwen" : (core.defaultAgent ?? "qwen"),
    agentSessionId: chat.id,
    history: "kept" as const,
    sourceType: chat.sourceType,
    workspaceCwd: source.cwd,
    cwd: chat.cwd,
    title: titleOf(chat.firstPrompt),
  };
  return core.sessions.add(session, Math.min(chat.updatedAt, core.clock.now()));
}

/** Only what changed since the last reading is applied, so what was done in Homeward stands. */
export function importChat(core: Core, source: ChatsSource, chat: Chat, listed: SidecarPr[]): void {
  const session = sessionForChat(core, source, chat);
  // Qwen Code also writes sidecars for the sessions that our own channels run.
  if (session === undefined || (isChannel(session) && session.id !== chat.id)) return;
  const imports = createImportStore(core.database);
  const before = imports.find(chat.id);
  const prs = listed.map((pr) => ({
    ...pr,
    createdAt: (entryFor(pr, before?.prs) ?? pr).createdAt,
  }));
  const after = { agentSessionId: chat.id, folder: source.folder, prs, hasLeft: false };
  if (!session.everBound) core.bindings.markEverBound(session.id);
  if (session.title === "" && chat.firstPrompt)
    core.sessions.setTitle(session.id, titleOf(chat.firstPrompt));
  if (isDeepStrictEqual(before, after)) return;
  if (before?.hasLeft) core.sessions.setArchived(session.id, false);
  applyChange(core, session.id, before?.prs ?? [], prs);
  imports.put(after);
}

export function applyChange(
  core: Core,
  sessionId: string,
  before: SidecarPr[],
  after: SidecarPr[],
): void {
  const cause = { automatic: true };
  const bindings = core.bindings.list(sessionId);
  for (const pr of before.filter((one) => entryFor(one, after) === undefined)) {
    // One that was bound here as well has a time of its own, and stays.
    const binding = bindings.find(({ key }) => key === keyOf(pr.url));
    if (binding?.boundAt === timeOf(pr)) core.bindings.unbind(sessionId, pr.url, cause);
  }
  for (const pr of after) {
    const earlier = entryFor(pr, before);
    if (isDeepStrictEqual(earlier, pr)) continue;
    core.bindings.bind(sessionId, [{ ...pr, boundAt: timeOf(pr) }], cause);
    if (earlier && pr.state && pr.state !== earlier.state) core.bindings.setState(pr.url, pr.state);
  }
}

function entryFor(pr: SidecarPr, list: readonly SidecarPr[] = []): SidecarPr | undefined {
  return list.find(({ url }) => keyOf(url) === keyOf(pr.url));
}

/** A time that cannot be read counts as long ago, so that the import wakes nobody. */
function timeOf({ createdAt }: SidecarPr): number {
  return Date.parse(createdAt) || 0;
}
