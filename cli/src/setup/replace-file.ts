import { chmodSync, existsSync, realpathSync, renameSync, statSync, writeFileSync } from "node:fs";

/**
 * For a file of the user's, which a program may read at any moment. It keeps its mode, and a link,
 * as into a folder of dotfiles, stays a link.
 */
export function replaceFile(path: string, text: string): void {
  const exists = existsSync(path);
  const target = exists ? realpathSync(path) : path;
  const draft = `${target}.homeward`;
  writeFileSync(draft, text, { mode: 0o600, flush: true });
  // The umask would cut down a mode that was given to the write.
  if (exists) chmodSync(draft, statSync(target).mode);
  renameSync(draft, target);
}
