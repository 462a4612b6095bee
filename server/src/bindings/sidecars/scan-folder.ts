import { describeError } from "@homeward/base";
import pLimit from "p-limit";
import { chatPath, sessionIdsWith } from "../../agents/qwen-files.ts";
import type { Files } from "../../machine/files.ts";
import { type ChatReading, type ChatsSource, readChat } from "./read-chat.ts";

/** Far below any limit on open files. */
const CHATS_AT_ONCE = 32;

export interface FolderScan {
  /** The sessions whose files are not as `seen` has them, each with its files' new fingerprint. */
  changed: { id: string; fingerprint: string; reading: ChatReading }[];
  failures: { id: string; cause: string }[];
}

/**
 * Looks at every session that has a sidecar, or that `seen` knows. Throws if the folder is
 * unlistable.
 */
export async function scanFolder(
  files: Files,
  source: ChatsSource,
  seen: ReadonlyMap<string, string>,
): Promise<FolderScan> {
  const names = await files.list(source.folder);
  // Qwen Code makes the folder with its first session. One that has vanished since is not empty.
  if (names === undefined && seen.size > 0) throw new Error("it no longer exists");
  const ids = [...new Set([...sessionIdsWith("sidecar", names ?? []), ...seen.keys()])];
  const scan: FolderScan = { changed: [], failures: [] };

  async function look(id: string): Promise<void> {
    try {
      const paths = [
        chatPath(source.folder, id, "sidecar"),
        chatPath(source.folder, id, "transcript"),
      ];
      const fingerprint = JSON.stringify(await Promise.all(paths.map(files.stamp)));
      if (fingerprint === seen.get(id)) return;
      scan.changed.push({ id, fingerprint, reading: await readChat(files, source, id) });
    } catch (error) {
      scan.failures.push({ id, cause: describeError(error) });
    }
  }

  await pLimit(CHATS_AT_ONCE).map(ids, look);
  scan.failures.sort((one, other) => one.id.localeCompare(other.id));
  return scan;
}
