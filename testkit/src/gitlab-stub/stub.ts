import { type Clock, SECOND_MS } from "@homeward/base";
import { Hono } from "hono";
import { answerQuery } from "./graphql.ts";
import {
  type Opening,
  openIssue,
  openMergeRequest,
  type StubIssue,
  type StubMergeRequest,
} from "./merge-request.ts";
import { newSha, type Project, ROLES, type State, type Webhook } from "./model.ts";
import { type StubPipeline, startPipeline } from "./pipeline.ts";
import { restRoutes } from "./rest.ts";

const TOKEN = "glpat-of-the-stub";

export interface StubOptions {
  clock: Pick<Clock, "now">;
  /** The front page, which may have a path. */
  baseUrl?: string;
  login?: string;
}

interface StubProject {
  model: Project;
  openMergeRequest(opening?: Opening): StubMergeRequest;
  openIssue(opening?: Opening): StubIssue;
  /** A new pipeline of the branch `main`. */
  runMain(): StubPipeline;
  rename(path: string): void;
}

/** A GitLab in memory, written from its documentation. It has met no real one. */
export interface GitLabStub {
  state: State;
  baseUrl: string;
  token: string;
  fetch(request: Request): Promise<Response>;
  /** Each as `METHOD /path`, or as `query NAME`. Those that were refused count too. */
  requests: string[];
  /** Makes it if it is new: the token's user maintains it, and `reviewer` is a Developer. */
  project(path?: string): StubProject;
  /** Answers 429 for so long. */
  limitFor(waitMs: number): void;
}

export function createGitLabStub(options: StubOptions): GitLabStub {
  const { clock, baseUrl = "https://gitlab.invalid", login = "maintainer" } = options;
  let lastId = 1000;
  const state: State = {
    ...{ clock, baseUrl, login, scopes: ["api"], nextId: () => ++lastId },
    ...{ projects: [], issues: [], mergeRequests: [], pipelines: [], todos: [], webhooks: [] },
  };
  const requests: string[] = [];
  let limitedUntilMs = 0;

  const app = new Hono().basePath(`${new URL(baseUrl).pathname.replace(/\/$/, "")}/api`);
  app.use(async (c, next) => {
    const { method, path } = c.req;
    const isQuery = path.endsWith("/graphql");
    const name = isQuery && /query \w+/.exec(await c.req.text())?.[0];
    requests.push(name || `${method} ${path.replace(/^.*?\/api\/v4/, "")}`);
    const token =
      c.req.header("private-token") ?? c.req.header("authorization")?.replace("Bearer ", "");
    if (token !== TOKEN) return c.json({ message: "401 Unauthorized" }, 401);
    const waitMs = limitedUntilMs - clock.now();
    if (waitMs > 0)
      return c.text("Retry later", 429, { "Retry-After": `${Math.ceil(waitMs / SECOND_MS)}` });
    if (method !== "GET" && !isQuery && !state.scopes.includes("api")) {
      return c.json({ error: "insufficient_scope" }, 403);
    }
    await next();
    c.header("Date", new Date(clock.now()).toUTCString());
  });
  app.post("/graphql", async (c) =>
    Response.json(answerQuery(state, JSON.parse(await c.req.text()).query)),
  );
  app.route("/v4", restRoutes(state));

  function addProject(path: string): Project {
    const members = new Map([
      [login, ROLES.maintainer],
      ["reviewer", ROLES.developer],
    ]);
    const model = {
      id: state.nextId(),
      path,
      oldPaths: [],
      members,
      isHidden: false,
      forkOf: undefined,
    };
    state.projects.push(model);
    return model;
  }

  return {
    ...{ state, baseUrl, requests, token: TOKEN },
    fetch: async (request) => app.fetch(request),
    limitFor(waitMs) {
      limitedUntilMs = clock.now() + waitMs;
    },
    project(path = "acme/tools/widgets") {
      const model = state.projects.find((one) => one.path === path) ?? addProject(path);
      return {
        model,
        openMergeRequest: (opening = {}) => openMergeRequest(state, model, opening),
        openIssue: (opening = {}) => openIssue(state, model, opening),
        runMain: () =>
          startPipeline(state, {
            project: model,
            sha: newSha(state),
            ref: "main",
            eventType: null,
          }),
        rename(newPath) {
          model.oldPaths.push(model.path);
          model.path = newPath;
        },
      };
    },
  };
}

/** GitLab sends the secret as it is. */
export function webhookRequest(
  { event, payload }: Webhook,
  { url, secret }: { url: string; secret: string },
): Request {
  const headers = {
    "content-type": "application/json",
    "x-gitlab-event": event,
    "x-gitlab-token": secret,
  };
  return new Request(url, { method: "POST", headers, body: JSON.stringify(payload) });
}
