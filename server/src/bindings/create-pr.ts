import { describeError, parsePrUrl } from "@homeward/base";
import type { CreatePrRequestSchema, PrPreviewSchema } from "@homeward/openapi";
import type { z } from "zod";
import { untrusted, type Workspaces } from "../checkout/workspaces.ts";
import { MAX_UNCOMMITTED_PATHS } from "../limits.ts";
import { ForgeError, type NewPr } from "../machine/forges/forge.ts";
import { forgeOf } from "../machine/forges/forges.ts";
import { type Machine, placeOf } from "../machine/machine.ts";
import { Refusal } from "../refusal.ts";
import type { Session } from "../store/session.ts";
import type { Store } from "../store/store.ts";

type CreatePrRequest = z.infer<typeof CreatePrRequestSchema>;

/** What would be pushed, and where the pull request would be opened. */
interface Plan {
  branch: string;
  remote: string;
  repository: string;
  /** Returns the new PR's URL. */
  open(text: Omit<NewPr, "head">): Promise<string>;
}

export async function previewPr(
  { workspaces, machine }: { workspaces: Workspaces; machine: Machine },
  session: Session,
): Promise<z.infer<typeof PrPreviewSchema>> {
  const { git } = machine;
  try {
    await checkTrusted(workspaces, session);
    const { branch, repository } = await planPr(machine, session);
    // Changes on another branch are other work of the person's.
    const paths =
      branch === (await git.branch(session.cwd)) ? await git.changedPaths(session.cwd) : [];
    const uncommitted = { count: paths.length, paths: paths.slice(0, MAX_UNCOMMITTED_PATHS) };
    return { branch, repository, uncommitted };
  } catch (error) {
    return { obstacle: explain(error, "No pull request can be made").message };
  }
}

/** Pushes the session's branch, opens a PR from it, and binds that PR. */
export async function createPr(
  { store, workspaces, machine }: { store: Store; workspaces: Workspaces; machine: Machine },
  session: Session,
  request: CreatePrRequest,
  hungUp: AbortSignal,
): Promise<void> {
  await checkTrusted(workspaces, session);
  const url = await pushAndOpen(machine, session, request, hungUp).catch((error: unknown) => {
    throw explain(error, "No pull request was made");
  });
  const number = parsePrUrl(url)?.number;
  if (number === undefined) {
    const message =
      "gh printed no URL. Look for the pull request on its host, and bind it by hand.";
    throw new Refusal("pr_not_created", message);
  }
  store.transaction(() => {
    store.bindings.bind(session.id, [{ number, url, state: "open", source: "create" }]);
    store.sessions.touch(session.id);
  });
}

/** A push runs the repository's hooks, and even a look at its changes can run its programs. */
async function checkTrusted(workspaces: Workspaces, session: Session): Promise<void> {
  const { workspace } = await workspaces.locate(session.workspaceCwd);
  if (!workspace.trusted) throw untrusted(workspace);
}

async function pushAndOpen(
  machine: Machine,
  session: Session,
  { title, body = "", draft = false }: CreatePrRequest,
  hungUp: AbortSignal,
): Promise<string> {
  if (title.trim() === "" || `${title}${body}`.includes("\0")) {
    throw new Error("its title is blank, or its text holds a null character.");
  }
  const { branch, remote, open } = await planPr(machine, session);
  await machine.git.push(session.cwd, remote, branch, hungUp);
  // Once the forge is asked there is no way back, so its answer is waited for, and bound.
  hungUp.throwIfAborted();
  return open({ title, body, draft });
}

async function planPr(machine: Machine, session: Session): Promise<Plan> {
  const { git } = machine;
  const { cwd } = session;
  // In a person's checkout, the branch of the moment may be other work of theirs.
  const branch = (session.worktree ? undefined : session.branch) ?? (await git.branch(cwd));
  if (branch === undefined) throw new Error(`${cwd} is on no branch. Put the work on one first.`);
  const remote = await git.pushRemote(cwd, branch);
  if (remote?.hosted === undefined) throw new Error(`${cwd} has no hosted remote. Add one first.`);

  const place = placeOf(machine, session);
  const forge = await forgeOf(machine, place, remote.hosted);
  const { createPr: create } = forge;
  if (create === undefined) {
    throw new Error(`on ${forge.name} none is opened from here. Ask the agent to open it.`);
  }
  const { repository, defaultBranch } = await forge.repository(place);
  if (branch === defaultBranch) {
    throw new Error(
      `${branch} is the default branch, and is not pushed from here. Put the work on a branch of its own.`,
    );
  }
  const [owner] = remote.hosted.repository.split("/");
  const head = remote.hosted.repository === repository ? branch : `${owner}:${branch}`;
  return {
    branch,
    remote: remote.name,
    repository,
    open: (text) => create(place, { ...text, head }),
  };
}

function explain(error: unknown, outcome: string): Refusal {
  if (error instanceof ForgeError && error.isMissing) {
    return new Refusal("gh_unavailable", `${error.message} Install it, and run gh auth login.`);
  }
  return new Refusal("pr_not_created", `${outcome}: ${describeError(error)}`);
}
