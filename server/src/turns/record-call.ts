import { resolve } from "node:path";
import { MAX_BODY_FILE_BYTES, MAX_BODY_FILES, MAX_TOOL_CALL_CHARACTERS } from "../limits.ts";
import type { Files } from "../machine/files.ts";
import type { Store } from "../store/store.ts";
import type { ToolCallPiece } from "../store/tool-call-store.ts";
import type { Turn } from "../store/turn.ts";
import type { HeardCall } from "./open-calls.ts";
import { bodyFilesOf, postingOf } from "./posting.ts";

export type ToolCallMoment = Exclude<ToolCallPiece["moment"], "ended">;

export interface CallRecorder {
  /** Resolves once the files that the call names are read. */
  record(heard: HeardCall, when: { moment: ToolCallMoment; at: number }): Promise<void>;
}

/** Keeps when a turn's calls ran and what they posted, so that a comment can be traced to one. */
export function createCallRecorder(
  store: Store,
  files: Files,
  { turn, cwd }: { turn: Pick<Turn, "sessionId" | "id">; cwd: string },
): CallRecorder {
  /** A script can make its file or remove it, so that is read both at its start and at its end. */
  const bodiesAtStart = new Map<string, Promise<string>>();

  function write(piece: ToolCallPiece): void {
    const size = piece.id.length + piece.input.length + piece.output.length;
    store.writeBehind.add(size, () => store.toolCalls.record(piece));
  }

  async function readBodies(paths: string[]): Promise<string> {
    const read = (path: string): Promise<string> => readBody(files, resolve(cwd, path));
    return (await Promise.all(paths.slice(0, MAX_BODY_FILES).map(read))).join("\n");
  }

  return {
    async record({ call, shell, ended }, { moment, at }) {
      const posting = postingOf(call, shell && { ...shell, script: clip(shell.script) });
      const id = clip(call.toolCallId);
      const input = clip(posting.input);
      const output = clip(posting.output);
      const piece = { sessionId: turn.sessionId, promptId: turn.id, id, at, input, output };
      const paths = shell && input !== "" ? bodyFilesOf({ ...shell, script: input }) : [];
      // Until its files are read a call counts as running, so that a verdict waits for them.
      write({ ...piece, moment: ended && paths.length === 0 ? "ended" : moment });
      if (paths.length === 0) return;
      if (!bodiesAtStart.has(id)) bodiesAtStart.set(id, readBodies(paths));
      if (!ended) return;
      const bodies = new Set(await Promise.all([bodiesAtStart.get(id), readBodies(paths)]));
      bodiesAtStart.delete(id);
      write({ ...piece, moment: "ended", input: clip([...bodies, input].join("\n")) });
    },
  };
}

/** A device or a pipe has no size, and a read of one may never end. */
async function readBody(files: Files, path: string): Promise<string> {
  const { sizeBytes = 0 } = (await files.stamp(path).catch(() => undefined)) ?? {};
  if (sizeBytes === 0 || sizeBytes > MAX_BODY_FILE_BYTES) return "";
  return clip((await files.readText(path).catch(() => undefined)) ?? "");
}

/** A command starts with what it posts, and its output ends with the link to it. */
function clip(text: string): string {
  if (text.length <= MAX_TOOL_CALL_CHARACTERS) return text;
  const half = MAX_TOOL_CALL_CHARACTERS / 2;
  // Joining copies the two ends. A slice would keep the whole text in memory.
  return [text.slice(0, half), text.slice(-half)].join("\n");
}
