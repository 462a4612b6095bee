import { join, relative } from "node:path";
import { describeError, type Log } from "@homeward/base";
import type { LimitFunction } from "p-limit";
import { logFailure } from "../log-failure.ts";
import type { Directories } from "../machine/files.ts";
import type { NewWorktree } from "../machine/git.ts";
import type { Machine } from "../machine/machine.ts";
import { isSameRepository, isSshRemoteOf } from "../machine/remote.ts";
import { findRepositories } from "../machine/repositories.ts";
import { Refusal } from "../refusal.ts";
import type { Worktree } from "../store/session.ts";
import { hasSessions, isWithin, type Workspaces } from "./workspaces.ts";

const ID_LENGTH = 8;
const NAME_WORDS = 5;
/** A longer word is more likely a hash or a key, which has no place in a public branch's name. */
const LONGEST_WORD = 14;
const NAME_LENGTH = 40;
const SUFFIX_LENGTH = 4;
const PR_SLUG = /^pr-([1-9]\d{0,8})$/;
const PR_BRANCH = /^worktree-pr-([1-9]\d{0,8})$/;
const WORK_IN_PLACE = "To work in the directory itself, ask for no worktree (--no-worktree).";

interface WorktreeRequest {
  sessionId: string;
  workspaceCwd: string;
  worktree: { slug?: string; about?: string; base?: string };
  /** Ends its set-up command. */
  signal: AbortSignal;
}

/** A worktree, by its top folder. */
interface WorktreePlace {
  workspaceCwd: string;
  path: string;
  worktree: Worktree;
}

export interface Worktrees {
  /** A new branch in a new folder, set up as its workspace says. A failure leaves neither. */
  make(request: WorktreeRequest): Promise<WorktreePlace & { cwd: string }>;
  /** Copies the workspace's files in, and runs its command. Only for one that was just checked out. */
  setUp(place: WorktreePlace): Promise<void>;
  /** The first of the copied files that has been edited in the worktree. */
  editedCopy(place: WorktreePlace): Promise<string | undefined>;
  /** For one that no agent has worked in, so that all it holds is ours. It never rejects. */
  discard(place: WorktreePlace): Promise<void>;
}

interface WorktreesOptions {
  workspaces: Workspaces;
  machine: Machine;
  directories: Directories;
  /** Git fails when it meets another command's half-made worktree. */
  enqueue: LimitFunction;
  log: Log;
}

export function createWorktrees(options: WorktreesOptions): Worktrees {
  const { workspaces, machine, directories, enqueue, log } = options;
  const { git, worktreeSetup } = machine;

  async function make(request: WorktreeRequest): ReturnType<Worktrees["make"]> {
    const { sessionId, workspaceCwd, worktree: asked } = request;
    const top = await git.topFolder(workspaceCwd);
    if (top === undefined) throw new Error(`it is not in a git repository. ${WORK_IN_PLACE}`);
    const slug = asked.slug ?? nameWorktree(asked.about ?? "", sessionId);
    const branch = `worktree-${slug}`;
    const place = await enqueue(async () => {
      if (await git.hasBranch(top, branch))
        throw new Error(
          `the branch ${branch} exists. Attach to its session, or choose another name.`,
        );
      const start = await findStart(top, slug, asked.base);
      const path = join(await git.makeWorktreesFolder(top), slug);
      if ((await machine.files.stamp(path)) !== undefined)
        throw new Error(`${path} exists. Choose another name.`);
      const made = { workspaceCwd, path, worktree: { slug, branch } };
      await git.addWorktree(top, { path, branch, ...start }).catch(async (error: unknown) => {
        // After a hook fails, git leaves both.
        await removeNew(made);
        throw error;
      });
      return made;
    });
    await setUp(place, request.signal).catch(async (error: unknown) => {
      await discard(place);
      throw error;
    });
    return { ...place, cwd: await sameFolderIn(place.path, workspaceCwd) };
  }

  /** A workspace inside a repository is the same folder of the worktree, if git tracks it. */
  async function sameFolderIn(path: string, folder: string): Promise<string> {
    const top = (await git.topFolder(folder)) ?? folder;
    return directories
      .resolve(join(path, relative(top, folder)))
      .catch(() => directories.resolve(path));
  }

  async function findStart(
    cwd: string,
    slug: string,
    base: string | undefined,
  ): Promise<Pick<NewWorktree, "commit" | "base">> {
    const pr = prOfWorktree({ slug });
    if (pr !== undefined) {
      if (base !== undefined)
        throw new Error(`${slug} starts from its pull request, so it takes no base.`);
      return { commit: await git.fetchPr(cwd, await homeRemote(cwd, pr), pr) };
    }
    if (base === undefined) {
      const commit = await git.head(cwd);
      if (commit === undefined) throw new Error(`it has no commit yet. ${WORK_IN_PLACE}`);
      return { commit };
    }
    const remote = await homeRemote(cwd);
    const branch = base.startsWith(`${remote}/`) ? base.slice(remote.length + 1) : base;
    const known = (): Promise<string | undefined> =>
      git.commitOf(cwd, `refs/remotes/${remote}/${branch}`);
    const commit =
      (await git.commitOf(cwd, base)) ?? (await git.fetchBranch(cwd, remote, branch).catch(known));
    if (commit === undefined)
      throw new Error(
        `${base} is no branch, tag or commit here, and could not be fetched from ${remote}.`,
      );
    return { commit, base: branch !== "HEAD" && (await known()) ? branch : undefined };
  }

  async function homeRemote(cwd: string, pr?: number): Promise<string> {
    const { forge, home, own, problem } = await findRepositories(machine, { cwd });
    const remotes = await git.remotes(cwd);
    const mayBeFork =
      forge.kind === "github" ? own.length > 0 : remotes.some(({ name }) => name === "upstream");
    if (pr !== undefined && home === undefined && mayBeFork)
      throw new Error(`${forge.name} cannot say which of its remotes has #${pr}: ${problem}`);
    const remote =
      remotes.find(({ hosted }) => hosted && isSameRepository(hosted, home)) ??
      remotes.find(({ hosted }) => home && isSshRemoteOf(hosted, home));
    // The fork's own pull request of that number is another one.
    if (pr !== undefined && home && !remote && !isSameRepository(home, own[0]))
      throw new Error(`no remote has #${pr}. Add one: git remote add upstream ${home.url}`);
    return remote?.name ?? "origin";
  }

  /** From the nearest workspace that says anything, since `run` registers each folder that it is in. */
  async function recipeOf({
    workspaceCwd,
    path,
    worktree,
  }: WorktreePlace): Promise<Recipe | undefined> {
    // A pull request may be a stranger's, whose scripts would run beside the user's secrets.
    if (prOfWorktree(worktree) !== undefined) return undefined;
    const [workspace] = workspaces
      .list()
      .filter((each) => each.worktree && hasSessions(each) && isWithin(each.cwd, workspaceCwd))
      .sort((a, b) => b.cwd.length - a.cwd.length);
    if (workspace?.worktree === undefined) return undefined;
    // Another repository can lie inside the workspace.
    if (!(await git.worktrees(workspace.cwd).catch((): string[] => [])).includes(path))
      return undefined;
    const cwd = await sameFolderIn(path, workspace.cwd);
    const { copy, setup } = workspace.worktree;
    return { cwd, setup, copies: copy.map((name) => [join(workspace.cwd, name), join(cwd, name)]) };
  }

  async function setUp(place: WorktreePlace, signal?: AbortSignal): Promise<void> {
    const recipe = await recipeOf(place);
    for (const [original, copy] of recipe?.copies ?? []) await worktreeSetup.copy(original, copy);
    if (recipe?.setup !== undefined) await worktreeSetup.run(recipe.setup, recipe.cwd, signal);
    if (recipe !== undefined) await git.noteSetUp(place.path);
  }

  async function editedCopy(place: WorktreePlace): Promise<string | undefined> {
    for (const [original, copy] of (await recipeOf(place))?.copies ?? [])
      if (await worktreeSetup.wasEdited(original, copy, place.path))
        return relative(place.path, copy);
    return undefined;
  }

  function discard(place: WorktreePlace): Promise<void> {
    return enqueue(() => removeNew(place));
  }

  function removeNew({ workspaceCwd, path, worktree: { branch } }: WorktreePlace): Promise<void> {
    return logFailure(
      log,
      "The worktree of a session that never began was not removed",
      async () => {
        if (await machine.files.stamp(path))
          await git.removeWorktree(workspaceCwd, path, { force: true });
        if (await git.hasBranch(workspaceCwd, branch)) await git.deleteBranch(workspaceCwd, branch);
      },
    );
  }

  return {
    make: (request) =>
      make(request).catch((error: unknown) => {
        const message = `Cannot make a worktree of ${request.workspaceCwd}: ${describeError(error)}`;
        throw new Refusal("worktree_failed", message);
      }),
    setUp,
    editedCopy,
    discard,
  };
}

interface Recipe {
  cwd: string;
  copies: [original: string, copy: string][];
  setup: readonly string[] | undefined;
}

/** The end of the name is the session's, as a pull request from this branch is taken to be too. */
export function nameWorktree(task: string, sessionId: string): string {
  const id = sessionId.replace(/\W/g, "");
  const words = task
    .normalize("NFKD")
    .toLowerCase()
    .split(/\s+/)
    .map((word) => word.replace(/[^a-z0-9]/g, ""))
    .filter(({ length }) => length > 0 && length <= LONGEST_WORD)
    .slice(0, NAME_WORDS);
  while (words.join("-").length > NAME_LENGTH) words.pop();
  // `pr` and four digits would name a pull request.
  if (words.length === 0 || words.join() === "pr") return id.slice(0, ID_LENGTH);
  return [...words, id.slice(0, SUFFIX_LENGTH)].join("-");
}

/** The number of the pull request that a worktree's names say it was made for. */
export function prOfWorktree(names: { slug?: string; branch?: string }): number | undefined {
  const [, digits] = PR_SLUG.exec(names.slug ?? "") ?? PR_BRANCH.exec(names.branch ?? "") ?? [];
  return digits === undefined ? undefined : Number(digits);
}
