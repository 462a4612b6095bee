import { describeError } from "@homeward/base";
import { placeMention } from "../auto-binding/named-pr.ts";
import type { Core } from "../core.ts";
import type { Machine } from "../machine/machine.ts";
import { isChannel, isHidden, type Session } from "../sessions/session.ts";
import { chatPath, readWorktreeNames, sessionIdsWith } from "../sidecars/chats-folder.ts";
import { findByConversation, sessionForChat } from "../sidecars/import-chat.ts";
import { type ChatsSource, describeChat } from "../sidecars/read-chat.ts";
import { readTypedTexts } from "../sidecars/transcript.ts";
import type { Workspace } from "../workspaces/workspaces.ts";
import { type Mention, reviewMention, worktreeMention } from "./mentions.ts";

interface SessionMentions {
  mentions: Mention[];
  /** Stores a session that only Qwen Code knew, so it is called only when there is a PR to bind. */
  session(): Session | undefined;
}

/**
 * One entry for each of the workspace's sessions. Neither a branch's name nor a recorded
 * `gh pr create` is a source: a branch is shared by unrelated sessions, and output can be echoed.
 */
export async function findMentions(
  core: Core,
  machine: Machine,
  { cwd, sidecars: folder }: Workspace,
): Promise<SessionMentions[]> {
  const found = new Map<string, SessionMentions>();
  for (const session of core.sessions.list()) {
    if (session.workspaceCwd !== cwd || isChannel(session) || isHidden(session)) continue;
    const typed = core.turns.prompts(session.id, "typed").map(reviewMention);
    const mentions = [...typed, placeMention(session)].filter((one) => one !== undefined);
    found.set(session.id, { mentions, session: () => core.sessions.find(session.id) });
  }
  if (folder === undefined) return [...found.values()];

  const source = { cwd, folder };
  for (const id of sessionIdsWith("transcript", (await machine.files.list(folder)) ?? [])) {
    const chat = await describeChat(machine.files, source, id).catch((error: unknown) => {
      core.log.warn({ sessionId: id, cause: describeError(error) }, "A session was not backfilled");
      return undefined;
    });
    const known = findByConversation(core, id);
    if (chat === undefined || isChannel(known ?? chat)) continue;
    const relayed = known === undefined ? [] : core.turns.prompts(known.id, "relayed");
    const earlier = await readChatMentions(machine, source, id, new Set(relayed));
    const key = known?.id ?? id;
    const mentions = [...earlier, ...(found.get(key)?.mentions ?? [])];
    found.set(key, { mentions, session: () => sessionForChat(core, source, chat) });
  }
  return [...found.values()];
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
