import { hash } from "node:crypto";
import { appendFile, lstat, mkdir, readFile, writeFile } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { MINUTE_MS, SECOND_MS } from "@homeward/base";
import type { BranchSwitch, Git, NewWorktree, Remote } from "./git.ts";
import { findPushed } from "./pushes.ts";
import { parseRemote, sshHostOf } from "./remote.ts";
import { type Environment, outputOf, programRunner } from "./run-program.ts";

/** A checkout or a push of a large repository is slow, and so are its hooks. */
const CHANGE_TIMEOUT_MS = 10 * MINUTE_MS;

/** Inside the clone, since agents trust a folder, and find their settings, by what lies above it. */
const WORKTREES_FOLDER = ".homeward-worktrees";

const REFLOG_SWITCH = /^HEAD@\{(\d+)\} checkout: moving from (?:[0-9a-f]{40,}|(\S+)) to /gm;

/** A repository that keeps its refs in a reftable has `.invalid` there, and no branch begins so. */
const HEAD_ON_BRANCH = /^ref: refs\/heads\/([^.\s]\S*)\s*$/;

/** Nobody is there to type a password, and a look must never take a person's index lock. */
const UNATTENDED = { GIT_TERMINAL_PROMPT: "0", GIT_OPTIONAL_LOCKS: "0" };

/** A daemon started from a git hook inherits these, and they would win over each `cwd`. */
export const NO_FIXED_REPOSITORY = {
  GIT_DIR: undefined,
  GIT_WORK_TREE: undefined,
  GIT_INDEX_FILE: undefined,
};

export function createGit(env: Environment, signal?: AbortSignal): Git {
  const run = programRunner("git", env, { ...UNATTENDED, ...NO_FIXED_REPOSITORY }, signal);
  const ssh = programRunner("ssh", env, {}, signal);

  async function ask(cwd: string, ...args: string[]): Promise<string | undefined> {
    const result = await run(args, { cwd });
    return result.outcome === "succeeded" ? result.stdout.trim() || undefined : undefined;
  }

  async function demand(cwd: string, ...args: string[]): Promise<string> {
    return outputOf(await run(args, { cwd, timeoutMs: CHANGE_TIMEOUT_MS }));
  }

  /** `insteadOf` can turn a short name into a hosted URL, or a hosted URL into a local mirror. */
  async function describeRemote(cwd: string, name: string, ...flags: string[]): Promise<Remote> {
    const urls = await Promise.all([
      ask(cwd, "remote", "get-url", ...flags, "--", name),
      ask(cwd, "config", "--get", `remote.${name}.url`),
    ]);
    const url = urls.find((one) => parseRemote(one ?? "")) ?? "";
    return { name, hosted: parseRemote(url, await realHostOf(url)) };
  }

  /** People with two accounts give GitHub an alias in ssh's config. `-G` only prints that config. */
  async function realHostOf(url: string): Promise<string | undefined> {
    const host = sshHostOf(url);
    if (host === undefined || host === "github.com") return undefined;
    const result = await ssh(["-G", "--", host]);
    return result.outcome === "succeeded"
      ? /^hostname (\S+)$/m.exec(result.stdout)?.[1]
      : undefined;
  }

  async function remoteNames(cwd: string): Promise<string[]> {
    return (await ask(cwd, "remote"))?.split("\n") ?? [];
  }

  async function pushRemote(cwd: string, branch: string): Promise<Remote | undefined> {
    const keys = [`branch.${branch}.pushRemote`, "remote.pushDefault", `branch.${branch}.remote`];
    const configured = await Promise.all(keys.map((key) => ask(cwd, "config", "--get", key)));
    const names = await remoteNames(cwd);
    const onlyName = names.length === 1 ? names : [];
    const name = [...configured, "origin", ...onlyName].find((one) => one && names.includes(one));
    return name === undefined ? undefined : describeRemote(cwd, name, "--push");
  }

  async function switches(cwd: string): Promise<BranchSwitch[]> {
    const format = ["--date=unix", "--format=%gd %gs", "--no-show-signature"];
    const reflog = (await ask(cwd, "reflog", "show", ...format, "HEAD", "--")) ?? "";
    return [...reflog.matchAll(REFLOG_SWITCH)].map(([, seconds, from]) => ({
      at: Number(seconds) * SECOND_MS,
      from,
    }));
  }

  /** Resolves to the commit that `ref` then names. */
  async function fetchInto(
    cwd: string,
    remote: string,
    source: string,
    ref: string,
  ): Promise<string> {
    await demand(cwd, "fetch", "--no-write-fetch-head", "--", remote, `+${source}:${ref}`);
    return demand(cwd, "rev-parse", ref);
  }

  function fetchPr(cwd: string, remote: string, number: number): Promise<string> {
    // Kept among the remote's refs, so that the PR's own commits never count as unpushed work.
    const ref = `refs/remotes/${remote}/homeward-pull/${number}`;
    const fetchFrom = (folder: string): Promise<string> =>
      fetchInto(cwd, remote, `refs/${folder}/${number}/head`, ref);
    // GitLab and Aone keep it under the second name, and no forge has both.
    return fetchFrom("pull").catch((error: unknown) =>
      fetchFrom("merge-requests").catch(() => Promise.reject(error)),
    );
  }

  function commitOf(cwd: string, name: string): Promise<string | undefined> {
    return ask(cwd, "rev-parse", "--quiet", "--verify", "--end-of-options", `${name}^{commit}`);
  }

  async function fetchBranch(cwd: string, remote: string, branch: string): Promise<string> {
    const ref = `refs/remotes/${remote}/${branch}`;
    await demand(cwd, "check-ref-format", ref);
    return fetchInto(cwd, remote, `refs/heads/${branch}`, ref);
  }

  async function makeWorktreesFolder(top: string): Promise<string> {
    // One inside another would go with it.
    if (basename(dirname(top)) === WORKTREES_FOLDER) return dirname(top);
    const excludes = resolve(top, await demand(top, "rev-parse", "--git-path", "info/exclude"));
    const rule = `/${WORKTREES_FOLDER}/`;
    if (!(await readFile(excludes, "utf8").catch(() => "")).split(/\r?\n/).includes(rule)) {
      await mkdir(dirname(excludes), { recursive: true });
      await appendFile(excludes, `\n${rule}\n`);
    }
    const folder = join(top, WORKTREES_FOLDER);
    await mkdir(folder, { recursive: true });
    // A repository can hold a link under this name, to have its files written anywhere.
    if (!(await lstat(folder)).isDirectory()) throw new Error(`${folder} is a link. Delete it.`);
    return folder;
  }

  async function changedPaths(cwd: string): Promise<string[]> {
    const args = ["status", "--porcelain", "-z", "--no-renames", "--untracked-files=normal"];
    const entries = (await demand(cwd, ...args)).split("\0").filter(Boolean);
    // Each begins with two letters of status and a space, but the output has been trimmed.
    return entries.map((entry) => entry.replace(/^..? /s, ""));
  }

  /** A line for each changed file. Nothing if one of them is staged, deleted or no plain file. */
  async function describeChanges(top: string): Promise<string[] | undefined> {
    const result = await run(["status", "--porcelain", "-z", "--untracked-files=all"], {
      cwd: top,
    });
    if (result.outcome !== "succeeded") return undefined;
    const lines: string[] = [];
    for (const entry of result.stdout.split("\0").filter(Boolean)) {
      const path = join(top, entry.slice(3));
      if (!/^(?:\?\?| M)/.test(entry) || !(await lstat(path)).isFile()) return undefined;
      lines.push(hash("sha256", entry) + hash("sha256", await readFile(path)));
    }
    return lines;
  }

  /** In git's own folder for that worktree, so that it goes with it. */
  async function setUpRecordOf(top: string): Promise<string> {
    return resolve(top, await demand(top, "rev-parse", "--git-path", "homeward-set-up"));
  }

  async function addWorktree(cwd: string, worktree: NewWorktree): Promise<void> {
    const { path, branch, commit, base } = worktree;
    await demand(cwd, "worktree", "add", "--quiet", "--no-track", "-b", branch, path, commit);
    // `gh pr create` reads this.
    if (base !== undefined) await demand(cwd, "config", `branch.${branch}.gh-merge-base`, base);
  }

  return {
    branch: async (cwd) => (await readHeadFile(cwd)) ?? ask(cwd, "branch", "--show-current"),
    head: (cwd) => ask(cwd, "rev-parse", "--quiet", "--verify", "HEAD"),
    switches,
    pushed: (cwd, during) => findPushed(run, cwd, during),
    hasBranch: async (cwd, branch) =>
      (await ask(cwd, "show-ref", "--verify", `refs/heads/${branch}`)) !== undefined,
    topFolder: (cwd) => ask(cwd, "rev-parse", "--show-toplevel"),
    remotes: async (cwd) =>
      Promise.all((await remoteNames(cwd)).map((name) => describeRemote(cwd, name))),
    ghDefault: async (cwd) =>
      (await ask(cwd, "config", "--get-regexp", "^remote\\..*\\.gh-resolved$"))?.split(/\s/)[1],
    pushRemote,
    async push(cwd, remote, branch, cancel): Promise<void> {
      const args = ["push", "--set-upstream", "--", remote, `refs/heads/${branch}`];
      outputOf(await run(args, { cwd, cancel, timeoutMs: CHANGE_TIMEOUT_MS }));
    },
    fetchPr,
    commitOf,
    fetchBranch,
    makeWorktreesFolder,
    worktrees: async (cwd) =>
      (await demand(cwd, "worktree", "list", "--porcelain")).match(/(?<=^worktree ).+/gm) ?? [],
    addWorktree,
    async checkOutInWorktree(cwd, { path, branch }): Promise<void> {
      await demand(cwd, "worktree", "add", "--quiet", "--", path, branch);
    },
    async repairWorktree(cwd: string, path: string): Promise<void> {
      await demand(cwd, "worktree", "repair", path);
    },
    hasChanges: async (cwd) => (await changedPaths(cwd)).length > 0,
    changedPaths,
    async noteSetUp(top: string): Promise<void> {
      await writeFile(await setUpRecordOf(top), (await describeChanges(top))?.join("\n") ?? "");
    },
    async hasOnlySetUpChanges(top: string): Promise<boolean> {
      const record = await readFile(await setUpRecordOf(top), "utf8").catch(() => "");
      const noted = new Set(record.split("\n"));
      return (
        record !== "" && ((await describeChanges(top))?.every((line) => noted.has(line)) ?? false)
      );
    },
    async hasOwnCommits(cwd: string, branches: readonly string[]): Promise<boolean> {
      const own = ["--ignore-missing", "HEAD", ...branches.map((name) => `refs/heads/${name}`)];
      const others = ["--remotes", ...branches.map((name) => `--exclude=${name}`), "--branches"];
      return (await demand(cwd, "rev-list", "--max-count=1", ...own, "--not", ...others)) !== "";
    },
    async removeWorktree(cwd: string, path: string, how): Promise<void> {
      await demand(cwd, "worktree", "remove", ...(how?.force ? ["--force"] : []), path);
    },
    async deleteBranch(cwd: string, branch: string): Promise<void> {
      await demand(cwd, "branch", "--delete", "--force", branch);
    },
  };
}

/**
 * The branch of a plain clone's top folder. Every snapshot asks, and starting git takes longer than
 * all the rest of it. Any other case is left to git.
 */
async function readHeadFile(cwd: string): Promise<string | undefined> {
  const text = await readFile(join(cwd, ".git", "HEAD"), "utf8").catch(() => "");
  return HEAD_ON_BRANCH.exec(text)?.[1];
}
