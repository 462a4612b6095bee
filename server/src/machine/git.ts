import type { Repository } from "./remote.ts";

export interface Remote {
  name: string;
  /** Nothing for a remote that is a path on disk. */
  hosted: Repository | undefined;
}

export interface NewWorktree {
  path: string;
  branch: string;
  commit: string;
  /** The branch that its pull request is for, if that is one of the remote's. */
  base?: string | undefined;
}

export interface BranchSwitch {
  /** To the second. */
  at: number;
  /** The branch that was left. Nothing for a detached head. */
  from: string | undefined;
}

export interface Commit {
  sha: string;
  subject: string;
}

/** Questions answer `undefined` outside a repository. Changes throw with git's own message. */
export interface Git {
  /** Nothing on a detached head. */
  branch(cwd: string): Promise<string | undefined>;
  /** Nothing before the first commit. */
  head(cwd: string): Promise<string | undefined>;
  /** As far back as the reflog goes, the latest first. */
  switches(cwd: string): Promise<BranchSwitch[]>;
  /** What was pushed from this directory between two times, newest first. */
  pushed(cwd: string, during: { from: number; to: number }): Promise<Commit[] | undefined>;
  hasBranch(cwd: string, branch: string): Promise<boolean>;
  /** The top folder of the checkout or worktree that holds `cwd`. */
  topFolder(cwd: string): Promise<string | undefined>;
  /** All of them, by where they fetch from. */
  remotes(cwd: string): Promise<Remote[]>;
  /** What `gh repo set-default` chose: `OWNER/NAME`, or `base` for a remote's own repository. */
  ghDefault(cwd: string): Promise<string | undefined>;
  /** Where `git push` sends this branch. */
  pushRemote(cwd: string, branch: string): Promise<Remote | undefined>;
  push(cwd: string, remote: string, branch: string, cancel?: AbortSignal): Promise<void>;
  /** Fetches the pull request, and returns its head commit. */
  fetchPr(cwd: string, remote: string, number: number): Promise<string>;
  /** The commit that a name stands for. */
  commitOf(cwd: string, name: string): Promise<string | undefined>;
  /** Returns the head commit of a remote's branch. */
  fetchBranch(cwd: string, remote: string, branch: string): Promise<string>;
  /** The folder for new worktrees of the checkout at `top`. It is made, and hidden from git. */
  makeWorktreesFolder(top: string): Promise<string>;
  /** The top folders of the repository's checkout and all its worktrees. */
  worktrees(cwd: string): Promise<string[]>;
  addWorktree(cwd: string, worktree: NewWorktree): Promise<void>;
  /** A worktree on a branch that exists, and that no other checkout is on. */
  checkOutInWorktree(cwd: string, worktree: { path: string; branch: string }): Promise<void>;
  /** Tells the repository that one of its worktrees is now at `path`. */
  repairWorktree(cwd: string, path: string): Promise<void>;
  /** Changed, staged and untracked files all count. */
  hasChanges(cwd: string): Promise<boolean>;
  /** Those files, by their paths from the top folder. A new folder stands for all in it. */
  changedPaths(cwd: string): Promise<string[]>;
  /** Records the changes of a new worktree as its set-up's. */
  noteSetUp(top: string): Promise<void>;
  /** Whether each change is, to the byte, one that was recorded so. */
  hasOnlySetUpChanges(top: string): Promise<boolean>;
  /** Whether the head or these branches hold a commit that no remote and no other branch has. */
  hasOwnCommits(cwd: string, branches: readonly string[]): Promise<boolean>;
  /** Without `force`, it refuses one with changes. */
  removeWorktree(cwd: string, path: string, how?: { force: boolean }): Promise<void>;
  deleteBranch(cwd: string, branch: string): Promise<void>;
}
