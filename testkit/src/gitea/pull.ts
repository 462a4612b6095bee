import type { Accounts } from "./accounts.ts";
import type { JobResult, Runner } from "./runner.ts";
import { until } from "./until.ts";

export const MAINTAINER = "maintainer";

const VERDICTS = {
  approved: "APPROVED",
  changes_requested: "REQUEST_CHANGES",
  commented: "COMMENT",
};

/** Each file's text, by its path. */
export type Files = Record<string, string>;

export interface PullPlace {
  accounts: Accounts;
  owner: string;
  fullName: string;
  runner: Runner;
  /** Returns the commit's SHA. With `from`, the branch is new. */
  commit(branch: string, files: Files, from?: string): Promise<string>;
}

export interface PullDetails {
  author?: string;
  /** One that begins `WIP:` makes it a draft. */
  title?: string;
  branch?: string;
}

interface ReviewDetails {
  verdict?: keyof typeof VERDICTS;
  body?: string;
  /** On the pull request's one file, which has three lines. */
  comments?: { body: string; line?: number }[];
}

interface GiteaThread {
  /** From the web page, where a reply joins the review that began the thread. */
  reply(login: string, body: string): Promise<void>;
  resolve(): Promise<void>;
}

interface GiteaReview {
  /** The thread of each inline comment, in order. */
  readonly threads: GiteaThread[];
  submit(): Promise<void>;
  dismiss(): Promise<void>;
}

/** Each action resolves once Gitea has done it. */
export interface GiteaPull {
  readonly number: number;
  readonly url: string;
  readonly branch: string;
  /** The one file that it changes. */
  readonly path: string;
  head(): Promise<string>;
  comment(login: string, body: string): Promise<{ edit(body: string): Promise<void> }>;
  review(login: string, details?: ReviewDetails): Promise<GiteaReview>;
  /** A pending review, which only its author is meant to see until `submit`. */
  draftReview(login: string, details?: ReviewDetails): Promise<GiteaReview>;
  requestReview(reviewer: string): Promise<void>;
  /** Ends a job of the workflow `CI` on the present head. */
  finishJob(job: string, result: JobResult, log?: string): Promise<void>;
  /** Starts a job, and returns the token that its steps would run with. */
  startJob(job: string): Promise<string>;
  /** Runs the jobs of the repository's run with this number again, from the web page. */
  rerun(runNumber: number): Promise<void>;
  /** As a CI service outside Gitea would, on the present head unless `commit` is given. */
  setStatus(context: string, state: string, details?: StatusDetails): Promise<void>;
  /** Returns the new head. */
  push(files?: Files): Promise<string>;
  /** The base gets another version of the pull request's file. */
  conflict(): Promise<void>;
  /** The pull request takes the base's version. */
  resolveConflict(): Promise<void>;
  merge(): Promise<void>;
  close(): Promise<void>;
  reopen(): Promise<void>;
}

interface StatusDetails {
  commit?: string;
  description?: string;
  target_url?: string;
}

interface PullAnswer {
  html_url: string;
  mergeable: boolean;
  head: { ref: string; sha: string };
}

export async function pullActions(place: PullPlace, number: number): Promise<GiteaPull> {
  const { accounts, owner, fullName, runner, commit } = place;
  const asOwner = accounts.as(owner);
  const repository = `/repos/${fullName}`;
  const pull = `${repository}/pulls/${number}`;
  const read = (): Promise<PullAnswer> => asOwner("GET", pull);
  const head = async (): Promise<string> => (await read()).head.sha;
  const opened = await read();
  const branch = opened.head.ref;
  const path = `${branch}.txt`;
  const theirs = { [path]: "uno\ndos\ntres\n" };
  let pushes = 0;

  async function addReview(
    login: string,
    { verdict = "commented", body = "", comments = [] }: ReviewDetails,
    isDraft: boolean,
  ): Promise<GiteaReview> {
    const api = accounts.as(login);
    const event = VERDICTS[verdict];
    const { id } = await api<{ id: number }>("POST", `${pull}/reviews`, {
      event: isDraft ? "PENDING" : event,
      body,
      comments: comments.map(({ body, line = 1 }) => ({ path, body, new_position: line })),
    });
    const review = `${pull}/reviews/${id}`;
    const inline = await api<{ id: number; position: number }[]>("GET", `${review}/comments`);
    return {
      threads: inline
        .toSorted((one, other) => one.id - other.id)
        .map((first) => threadActions(id, first.id, first.position)),
      submit: () => api("POST", review, { event, body }),
      dismiss: () => asOwner("POST", `${review}/dismissals`, { message: "No longer so." }),
    };
  }

  function threadActions(reviewId: number, commentId: number, line: number): GiteaThread {
    const where = { origin: "timeline", side: "proposed", path, line: `${line}` };
    return {
      reply: (login, content) =>
        accounts.submitForm(login, `/${fullName}/pulls/${number}/files/reviews/comments`, {
          ...where,
          content,
          reply: `${reviewId}`,
          single_review: "true",
        }),
      resolve: () =>
        accounts.submitForm(owner, `/${fullName}/issues/resolve_conversation`, {
          origin: "timeline",
          action: "Resolve",
          comment_id: `${commentId}`,
        }),
    };
  }

  return {
    number,
    url: opened.html_url,
    branch,
    path,
    head,
    async comment(login: string, body: string): ReturnType<GiteaPull["comment"]> {
      const api = accounts.as(login);
      const { id } = await api<{ id: number }>("POST", `${repository}/issues/${number}/comments`, {
        body,
      });
      return { edit: (body) => api("PATCH", `${repository}/issues/comments/${id}`, { body }) };
    },
    review: (login, details = {}) => addReview(login, details, false),
    draftReview: (login, details = {}) => addReview(login, details, true),
    requestReview: (reviewer) =>
      asOwner("POST", `${pull}/requested_reviewers`, { reviewers: [reviewer] }),
    finishJob: async (job, result, log = "Done.") => runner.finish(await head(), job, result, log),
    startJob: async (job) => runner.tokenOf(await head(), job),
    rerun: (runNumber) =>
      accounts.submitForm(owner, `/${fullName}/actions/runs/${runNumber}/rerun`),
    async setStatus(context: string, state: string, details: StatusDetails = {}): Promise<void> {
      const { commit: sha = await head(), ...rest } = details;
      await asOwner("POST", `${repository}/statuses/${sha}`, { context, state, ...rest });
    },
    async push(files: Files = { [`${branch}-${++pushes}.txt`]: "More.\n" }): Promise<string> {
      const sha = await commit(branch, files);
      await until("the push to reach the pull request", async () => (await head()) === sha);
      return sha;
    },
    conflict: async () => void (await commit("main", theirs)),
    resolveConflict: async () => void (await commit(branch, theirs)),
    async merge(): Promise<void> {
      await until("the conflict check", async () => (await read()).mergeable);
      await asOwner("POST", `${pull}/merge`, { Do: "merge" });
    },
    close: () => asOwner("PATCH", pull, { state: "closed" }),
    reopen: () => asOwner("PATCH", pull, { state: "open" }),
  };
}
