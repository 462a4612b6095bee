import { isDeepStrictEqual } from "node:util";
import type { Clock } from "@homeward/base";
import { keyOf } from "../../store/binding.ts";
import { isChannel, type Session, titleOf } from "../../store/session.ts";
import type { Store } from "../../store/store.ts";
import type { ImportStore } from "./import-store.ts";
import type { Chat, ChatsSource, SidecarPr } from "./read-chat.ts";

export interface ImportTarget {
  store: Store;
  imports: ImportStore;
  /** The agent that wakes an imported session. */
  agent: string;
  clock: Clock;
}

/**
 * The chat's session, stored under Qwen Code's own id if it is new. None if a person deleted it
 * here.
 */
export function sessionForChat(
  { store, imports, agent, clock }: ImportTarget,
  source: ChatsSource,
  chat: Chat,
): Session | undefined {
  const known = store.sessions.findByConversation(chat.id);
  if (known !== undefined || imports.find(chat.id) !== undefined) return known;
  imports.put({ agentSessionId: chat.id, folder: source.folder, prs: [], hasLeft: false });
  const session = {
    id: chat.id,
    agent,
    agentSessionId: chat.id,
    history: "kept" as const,
    sourceType: chat.sourceType,
    workspaceCwd: source.cwd,
    cwd: chat.cwd,
    title: titleOf(chat.firstPrompt),
  };
  return store.sessions.add(session, Math.min(chat.updatedAt, clock.now()));
}

/** Only what changed since the last reading is applied, so what was done in Homeward stands. */
export function importChat(
  target: ImportTarget,
  source: ChatsSource,
  chat: Chat,
  listed: SidecarPr[],
): void {
  const { store, imports } = target;
  const session = sessionForChat(target, source, chat);
  // Qwen Code also writes sidecars for the sessions that our own channels run.
  if (session === undefined || (isChannel(session) && session.id !== chat.id)) return;
  const before = imports.find(chat.id);
  const prs = listed.map((pr) => ({
    ...pr,
    createdAt: (entryFor(pr, before?.prs) ?? pr).createdAt,
  }));
  const after = { agentSessionId: chat.id, folder: source.folder, prs, hasLeft: false };
  if (!session.everBound) store.bindings.markEverBound(session.id);
  if (session.title === "" && chat.firstPrompt)
    store.sessions.setTitle(session.id, titleOf(chat.firstPrompt));
  if (isDeepStrictEqual(before, after)) return;
  if (before?.hasLeft) store.sessions.setArchived(session.id, false);
  applyChange(store, session.id, before?.prs ?? [], prs);
  imports.put(after);
}

export function applyChange(
  store: Store,
  sessionId: string,
  before: SidecarPr[],
  after: SidecarPr[],
): void {
  const cause = { automatic: true };
  const bindings = store.bindings.list(sessionId);
  for (const pr of before.filter((one) => entryFor(one, after) === undefined)) {
    // One that was bound here as well has a time of its own, and stays.
    const binding = bindings.find(({ key }) => key === keyOf(pr.url));
    if (binding?.boundAt === timeOf(pr)) store.bindings.unbind(sessionId, pr.url, cause);
  }
  for (const pr of after) {
    const earlier = entryFor(pr, before);
    if (isDeepStrictEqual(earlier, pr)) continue;
    store.bindings.bind(sessionId, [{ ...pr, boundAt: timeOf(pr) }], cause);
    if (earlier && pr.state && pr.state !== earlier.state)
      store.bindings.setState(pr.url, pr.state);
  }
}

function entryFor(pr: SidecarPr, list: readonly SidecarPr[] = []): SidecarPr | undefined {
  return list.find(({ url }) => keyOf(url) === keyOf(pr.url));
}

/** A time that cannot be read counts as long ago, so that the import wakes nobody. */
function timeOf({ createdAt }: SidecarPr): number {
  return Date.parse(createdAt) || 0;
}
