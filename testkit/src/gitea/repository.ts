import type { Accounts } from "./accounts.ts";
import {
  type Files,
  type GiteaPull,
  MAINTAINER,
  type PullDetails,
  type PullPlace,
  pullActions,
} from "./pull.ts";
import { registerRunner } from "./runner.ts";

const JOBS = ["lint", "test"];

const WORKFLOW = `name: CI
on: [pull_request]
jobs:
${JOBS.map((job) => `  ${job}: { runs-on: stand-in, steps: [{ run: npm run ${job} }] }`).join("\n")}
`;

export interface RepositoryDetails {
  /** `maintainer` unless given. Under any other owner, `maintainer` may write. */
  owner?: string;
  isPrivate?: boolean;
  /** The workflow `CI` runs the jobs `lint` and `test` for each pull request. */
  withActions?: boolean;
}

/** `reviewer` may write, and everyone else may read unless it is private. */
export interface GiteaRepository {
  readonly fullName: string;
  readonly url: string;
  openPull(details?: PullDetails): Promise<GiteaPull>;
  /** One that was opened in another way, such as with `tea`. */
  pull(number: number): Promise<GiteaPull>;
  grant(login: string, permission: "read" | "write" | "admin"): Promise<void>;
  revoke(login: string): Promise<void>;
  /** A commit on `main` that conflicts with nothing. Returns its SHA. */
  moveBase(): Promise<string>;
  /** Pull requests that are open already go on using the old name. */
  rename(name: string): Promise<void>;
  sendWebhooks(url: string, secret: string): Promise<void>;
}

export async function createRepository(
  baseUrl: string,
  accounts: Accounts,
  name: string,
  { owner = MAINTAINER, isPrivate = false, withActions = false }: RepositoryDetails,
): Promise<GiteaRepository> {
  const asOwner = accounts.as(owner);
  const fullName = `${owner}/${name}`;
  const path = `/repos/${fullName}`;
  let changes = 0;

  async function grant(login: string, permission: string): Promise<void> {
    await accounts.as(login)("GET", "/user");
    await asOwner("PUT", `${path}/collaborators/${login}`, { permission });
  }

  async function commit(branch: string, files: Files, from?: string): Promise<string> {
    const answer = await asOwner<{ commit: { sha: string } }>("POST", `${path}/contents`, {
      ...(from ? { branch: from, new_branch: branch } : { branch }),
      files: Object.entries(files).map(([file, text]) => ({
        operation: "upload",
        path: file,
        content: Buffer.from(text).toString("base64"),
      })),
    });
    return answer.commit.sha;
  }

  await asOwner("POST", "/user/repos", { name, private: isPrivate, auto_init: !withActions });
  if (withActions) await commit("main", { ".gitea/workflows/ci.yml": WORKFLOW });
  await grant("reviewer", "write");
  if (owner !== MAINTAINER) await grant(MAINTAINER, "write");
  const runner = await registerRunner(baseUrl, asOwner, fullName);
  const place: PullPlace = { accounts, owner, fullName, commit, runner };

  return {
    fullName,
    url: `${baseUrl}/${fullName}`,
    async openPull(details: PullDetails = {}): Promise<GiteaPull> {
      const {
        author = MAINTAINER,
        title = "Retry uploads",
        branch = `change-${++changes}`,
      } = details;
      await commit(branch, { [`${branch}.txt`]: "one\ntwo\nthree\n" }, "main");
      const pull = { title, head: branch, base: "main" };
      const { number } = await accounts.as(author)<GiteaPull>("POST", `${path}/pulls`, pull);
      return pullActions(place, number);
    },
    pull: (number) => pullActions(place, number),
    grant,
    revoke: (login) => asOwner("DELETE", `${path}/collaborators/${login}`),
    moveBase: () => commit("main", { [`elsewhere-${++changes}.txt`]: "Nothing to do with it.\n" }),
    rename: (newName) => asOwner("PATCH", path, { name: newName }),
    sendWebhooks: (url, secret) =>
      asOwner("POST", `${path}/hooks`, {
        type: "gitea",
        active: true,
        events: ["push", "pull_request", "issue_comment", "status", "workflow_run"],
        config: { url, secret, content_type: "json" },
      }),
  };
}
