import { readFileSync, rmSync } from "node:fs";
import { describeError } from "@homeward/base";
import { type Home, identityOf, isCopied, writePrivateFile } from "./home-folder.ts";

/** The process that owns a home folder, as it announces itself to the other commands. */
export interface Owner {
  command: "serve" | "relay";
  pid: number;
  url: string;
  token: string;
  /** What was missing from its set-up when it started. */
  notices: string[];
  /** The identity of its home folder. Release 0.1.0 wrote none. */
  writtenIn?: string;
}

/** Returns a function that withdraws the announcement. */
export function announceOwner(home: Home, owner: Owner): () => void {
  const note = { ...owner, writtenIn: identityOf(home) };
  writePrivateFile(home.ownerFile, `${JSON.stringify(note, null, 2)}\n`);
  return () => rmSync(home.ownerFile, { force: true });
}

/** A killed owner leaves its file behind, and its port may be another program's by now. */
export function readLiveOwner(home: Home): Owner | undefined {
  try {
    const owner: Owner = JSON.parse(readFileSync(home.ownerFile, "utf8"));
    return isRunning(owner.pid) && !isCopied(home, owner) ? owner : undefined;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    // A parser's message quotes the text, which holds the token.
    const cause = error instanceof SyntaxError ? "it is damaged" : describeError(error);
    throw new Error(`Cannot read ${home.ownerFile}: ${cause}. Restart homeward serve to renew it.`);
  }
}

/** A browser never sends the fragment, so the token reaches no proxy and no access log. */
export function signInLink(baseUrl: string, token: string): string {
  return `${baseUrl}/#${new URLSearchParams({ token })}`;
}

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
