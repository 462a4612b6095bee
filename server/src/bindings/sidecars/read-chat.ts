import { join } from "node:path";
import { parseJson } from "@homeward/base";
import { PrStateSchema, PrUrlSchema } from "@homeward/openapi";
import { z } from "zod";
import { chatPath, readSidecarText } from "../../agents/qwen-files.ts";
import { isWithin } from "../../checkout/workspaces.ts";
import { MAX_SIDECAR_PRS } from "../../limits.ts";
import type { Files } from "../../machine/files.ts";
import { isHidden } from "../../store/session.ts";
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

const sidecarSchema = z.object({
  prs: z.array(
    z.object({
      number: z.int().positive(),
      url: PrUrlSchema,
      createdAt: z.string(),
      state: PrStateSchema.optional(),
      source: z.enum(["worktree", "create", "review"]).optional(),
    }),
  ),
});

export type SidecarPr = z.infer<typeof sidecarSchema>["prs"][number];

/** One bad entry makes the whole file unreadable: its bindings are then unknown, not fewer. */
function parseSidecar(text: string): SidecarPr[] {
  if (text.trim() === "") return [];
  const json = parseJson(text);
  if (json === undefined) throw new Error("its sidecar is not JSON");
  const { data, error } = sidecarSchema.safeParse(json);
  if (error) {
    throw new Error(
      `its sidecar has a bad value at ${error.issues[0]?.path.join(".") || "the top"}`,
    );
  }
  if (data.prs.length > MAX_SIDECAR_PRS) {
    throw new Error(`its sidecar lists over ${MAX_SIDECAR_PRS} pull requests`);
  }
  return data.prs;
}
