import { SECOND_MS } from "@homeward/base";
import type { Commit } from "./git.ts";
import { outputOf, type programRunner } from "./run-program.ts";

/** A reflog's entry, as `--format=%gD %H %gs` with `--date=unix` prints it. */
const ENTRY = /^refs\/remotes\/(\S+)@\{(\d+)\} ([0-9a-f]+) (.*)$/gm;
const PLAIN = ["--no-show-signature", "--no-color"];

/**
 * Git notes each push in the reflog of the remote's branch, which all worktrees of a clone share. So
 * only a push of commits that this directory's head holds is this directory's.
 */
export async function findPushed(
  run: ReturnType<typeof programRunner>,
  cwd: string,
  { from, to }: { from: number; to: number },
): Promise<Commit[] | undefined> {
  const git = async (...args: string[]): Promise<string> => outputOf(await run(args, { cwd }));
  const [first, last] = [from, to].map((time) => Math.floor(time / SECOND_MS)) as [number, number];
  const walk = ["log", "--walk-reflogs", "--date=unix", "--format=%gD %H %gs", ...PLAIN];
  const reflog = await run([...walk, `--since=@${first}`, "--remotes"], { cwd });
  if (reflog.outcome !== "succeeded") return undefined;
  const entries = [...reflog.stdout.matchAll(ENTRY)].map(([, ref = "", at, sha = "", what]) => ({
    ref,
    sha,
    isPush: what === "update by push" && Number(at) >= first && Number(at) <= last,
  }));

  const commits = new Map<string, Commit>();
  for (const [ref, changes] of Map.groupBy(entries, ({ ref }) => ref)) {
    const latest = changes.find(({ isPush }) => isPush);
    if (latest === undefined) continue;
    const isOurs = await run(["merge-base", "--is-ancestor", latest.sha, "HEAD"], { cwd });
    if (isOurs.outcome !== "succeeded") continue;
    // What the branch held before, unless it is new, and what a rebase took from the others.
    const before = `refs/remotes/${ref}@{${changes.findLastIndex(({ isPush }) => isPush) + 1}}`;
    const old = await run(["rev-parse", "--quiet", "--verify", before], { cwd });
    const known = [...(old.outcome === "succeeded" ? [old.stdout.trim()] : []), `--exclude=${ref}`];
    const format = ["--first-parent", "--format=%H %s", ...PLAIN];
    const log = await git("log", ...format, latest.sha, "--not", ...known, "--remotes", "--");
    for (const [, sha = "", subject = ""] of log.matchAll(/^([0-9a-f]+) ?(.*)$/gm)) {
      commits.set(sha, { sha, subject });
    }
  }
  return [...commits.values()];
}
