import { join } from "node:path";
import type { Files } from "../machine/files.ts";
import { isHidden } from "../sessions/session.ts";
import { isWithin } from "../workspaces/workspaces.ts";
import { chatPath } from "./chats-folder.ts";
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
  /** Archived or deleted. */
  | { kind: "left" }
  /** A hidden session, or one of another directory whose folder has the same name. */
  | { kind: "not-ours" };

/** Throws what it cannot read. Whose the session is comes first, so a stranger's fault is not ours. */
export async function readChat(
  files: Files,
  source: ChatsSource,
  id: string,
): Promise<ChatReading> {
  const chat = await describeChat(files, source, id);
  if (typeof chat === "string") return { kind: chat };
  const text = await files.readText(chatPath(source.folder, id, "sidecar"));
  return { kind: "active", chat, prs: parseSidecar(text ?? "") };
}

export async function describeChat(
  files: Files,
  { cwd, folder }: ChatsSource,
  id: string,
): Promise<Chat | "left" | "not-ours"> {
  const path = chatPath(folder, id, "transcript");
  const transcript = await files.stamp(path);
  if (transcript !== undefined) {
    const head = await readTranscriptHead(files, path);
    const chat = { id, ...head, updatedAt: transcript.modifiedAt };
    return isHidden(chat) || !isWithin(cwd, chat.cwd) ? "not-ours" : chat;
  }
  const sidecar = await files.stamp(chatPath(folder, id, "sidecar"));
  const archived = await files.stamp(chatPath(join(folder, "archive"), id, "transcript"));
  if (sidecar === undefined || archived !== undefined) return "left";
  // A session that was bound before its first prompt has no transcript yet.
  return { id, cwd, sourceType: "default", firstPrompt: "", updatedAt: sidecar.modifiedAt };
}
