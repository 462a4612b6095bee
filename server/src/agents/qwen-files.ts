import { join } from "node:path";
import { SECOND_MS } from "@homeward/base";
import { z } from "zod";
import { MAX_SIDECAR_BYTES } from "../limits.ts";
import type { Files } from "../machine/files.ts";
import type { Machine } from "../machine/machine.ts";
import type { Environment } from "../machine/run-program.ts";

/** The files that Qwen Code keeps for a session, each named by the session's id and this ending. */
const ENDINGS = {
  transcript: ".jsonl",
  sidecar: ".pr.json",
  worktree: ".worktree.json",
  runtime: ".runtime.json",
};
type ChatFile = keyof typeof ENDINGS;

const SESSION_ID = /^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

const runtimeSchema = z.object({ pid: z.int().positive(), started_at: z.number() });
const worktreeSchema = z.object({ slug: z.string(), worktreeBranch: z.string() });

/** Where Qwen Code keeps the sessions of a directory, unless its settings move them. */
export function qwenChatsFolder(cwd: string, env: Environment): string {
  const base = env.QWEN_RUNTIME_DIR || env.QWEN_HOME || join(env.HOME ?? "", ".qwen");
  return join(base, "projects", cwd.replace(/[^a-z0-9]/gi, "-"), "chats");
}

export function chatPath(folder: string, sessionId: string, kind: ChatFile): string {
  return join(folder, sessionId + ENDINGS[kind]);
}

export function sessionIdsWith(kind: ChatFile, fileNames: readonly string[]): string[] {
  return fileNames
    .filter((name) => name.endsWith(ENDINGS[kind]))
    .map((name) => name.slice(0, -ENDINGS[kind].length))
    .filter((id) => SESSION_ID.test(id));
}

/** For the small files beside a transcript, which are read whole. */
export async function readSidecarText(files: Files, path: string): Promise<string | undefined> {
  const stamp = await files.stamp(path);
  if (stamp !== undefined && stamp.sizeBytes > MAX_SIDECAR_BYTES) {
    throw new Error(`its sidecar is over ${MAX_SIDECAR_BYTES} bytes`);
  }
  return files.readText(path);
}

/** The terminal program notes its process and never clears the note, so the id may be another's. */
export async function findTerminalPid(
  machine: Machine,
  folder: string,
  sessionId: string,
): Promise<number | undefined> {
  const note = await readNote(machine, chatPath(folder, sessionId, "runtime"), runtimeSchema);
  if (note === undefined) return undefined;
  const startedAt = await machine.processStartedAt(note.pid);
  // `ps` reckons in whole seconds.
  const isWriter = startedAt !== undefined && startedAt <= (note.started_at + 1) * SECOND_MS;
  return isWriter ? note.pid : undefined;
}

export async function readWorktreeNames(
  machine: Machine,
  folder: string,
  sessionId: string,
): Promise<{ slug?: string; branch?: string }> {
  const note = await readNote(machine, chatPath(folder, sessionId, "worktree"), worktreeSchema);
  return note === undefined ? {} : { slug: note.slug, branch: note.worktreeBranch };
}

/** These notes are hints, so one that cannot be read is no hint. */
function readNote<Note>(
  { files }: Machine,
  path: string,
  schema: z.ZodType<Note>,
): Promise<Note | undefined> {
  return readSidecarText(files, path)
    .then((text) => (text === undefined ? undefined : schema.parse(JSON.parse(text))))
    .catch(() => undefined);
}
