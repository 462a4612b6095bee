import { describeError, parsePrUrl } from "@homeward/base";
import type { CreatePrRequestSchema } from "@homeward/openapi";
import type { z } from "zod";
import { untrusted, type Workspaces } from "../checkout/workspaces.ts";
import { ForgeError } from "../machine/forges/forge.ts";
import { forgeOf } from "../machine/forges/forges.ts";
import { type Machine, placeOf } from "../machine/machine.ts";
import { Refusal } from "../refusal.ts";
import type { Session } from "../store/session.ts";
import type { Store } from "../store/store.ts";

type CreatePrRequest = z.infer<typeof CreatePrRequestSchema>;

/** Pushes the session's branch, opens a PR from it, and binds that PR. */
export async function createPr(
  { store, workspaces, machine }: { store: Store; workspaces: Workspaces; machine: Machine },
  session: Session,
  request: CreatePrRequest,
): Promise<void> {
  // A push runs the repository's hooks.
  const { workspace } = await workspaces.locate(session.workspaceCwd);
  if (!workspace.trusted) throw untrusted(workspace);
  const url = await pushAndOpen(machine, session, request).catch((error: unknown) => {
    throw explain(error);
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

async function pushAndOpen(
  machine: Machine,
  session: Session,
  request: CreatePrRequest,
): Promise<string> {
  const { git } = machine;
  const { cwd } = session;
  const { title, body = "", draft = false } = request;
  if (title.trim() === "" || `${title}${body}`.includes("\0")) {
    throw new Error("its title is blank, or its text holds a null character.");
  }
  // In a person's checkout, the branch of the moment may be other work of theirs.
  const branch = (session.worktree ? undefined : session.branch) ?? (await git.branch(cwd));
  if (branch === undefined) throw new Error(`${cwd} is on no branch. Put the work on one first.`);
  const remote = await git.pushRemote(cwd, branch);
  if (remote?.hosted === undefined) throw new Error(`${cwd} has no hosted remote. Add one first.`);

  const place = placeOf(machine, session);
  const forge = await forgeOf(machine, place, remote.hosted);
  if (forge.createPr === undefined) {
    throw new Error(`on ${forge.name} none is opened from here. Ask the agent to open it.`);
  }
  const base = await forge.repository(place);
  if (branch === base.defaultBranch) {
    throw new Error(
      `${branch} is the default branch, and is not pushed from here. Put the work on a branch of its own.`,
    );
  }
  await git.push(cwd, remote.name, branch);
  const [owner] = remote.hosted.repository.split("/");
  const head = remote.hosted.repository === base.repository ? branch : `${owner}:${branch}`;
  return forge.createPr(place, { title, body, draft, head });
}

function explain(error: unknown): Refusal {
  if (error instanceof ForgeError && error.isMissing) {
    return new Refusal("gh_unavailable", `${error.message} Install it, and run gh auth login.`);
  }
  return new Refusal("pr_not_created", `No pull request was made: ${describeError(error)}`);
}
