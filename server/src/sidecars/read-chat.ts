import { join } from "node:path";
import type { Files } from "../machine/files.ts";
import { isHidden } from "../sessions/session.ts";
import { isWithin } from "../workspaces/workspaces.ts";
import { chatPath, readSidecarText } from "./chats-folder.ts";
import { parseSidecar, type SidecarPr } from "./sidecar-file.ts";
import { readTranscriptHead } from "./transcript.ts";

/** A workspace, and the folder in which Qwen Code keeps its sessions. */
export interface ChatsSource {
  cwd: string;
  folder: string;
}

/** One of Qwen Code's sessions. */
export interface Chat {
  id: string;
  cwd: string;
  sourceType: string;
  firstPrompt: string;
  updatedAt: number;
}

export type ChatReading =
  | { kind: "active"; chat: Chat; prs: SidecarPr[] }
  /** Archived, deleted, hidden, or of another directory whose folder has the same name. */
  | { kind: "left-out" };

/**
 * Throws what it cannot read. Whose the session is comes first, so a stranger's fault is not ours.
 */
export async function readChat(
  files: Files,
  source: ChatsSource,
  id: string,
): Promise<ChatReading> {
  const chat = await describeChat(files, source, id);
  if (chat === undefined) return { kind: "left-out" };
  const text = await readSidecarText(files, chatPath(source.folder, id, "sidecar"));
  return { kind: "active", chat, prs: parseSidecar(text ?? "") };
}

/** Nothing for a session that is left out. */
export async function describeChat(
  files: Files,
  { cwd, folder }: ChatsSource,
  id: string,
): Promise<Chat | undefined> {
  const path = chatPath(folder, id, "transcript");
  const transcript = await files.stamp(path);
  if (transcript !== undefined) {
    const head = await readTranscriptHead(files, path);
    const chat = { id, ...head, updatedAt: transcript.modifiedAt };
    return isHidden(chat) || !isWithin(cwd, chat.cwd) ? undefined : chat;
  }
  const sidecar = await files.stamp(chatPath(folder, id, "sidecar"));
  const archived = await files.stamp(chatPath(join(folder, "archive"), id, "transcript"));
  if (sidecar === undefined || archived !== undefined) return undefined;
  // A session that was bound before its first prompt has no transcript yet.
  return { id, cwd, sourceType: "default", firstPrompt: "", updatedAt: sidecar.modifiedAt };
}
