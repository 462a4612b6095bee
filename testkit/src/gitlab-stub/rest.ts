import { isoTime } from "@homeward/base";
import { type Context, Hono } from "hono";
import { HTTPException } from "hono/http-exception";
import { openMergeRequest } from "./merge-request.ts";
import {
  addNote,
  checkMergeability,
  type Issue,
  isBot,
  type Job,
  type MergeRequest,
  type Note,
  type Pipeline,
  type Project,
  projectUrl,
  ROLES,
  type State,
  type Todo,
  urlOf,
} from "./model.ts";

const MAX_NOTE_LENGTH = 1_000_000;
const PROJECT = "/projects/:project";
const NOTES = `${PROJECT}/:kind{issues|merge_requests}/:iid/notes`;

/** The routes under `/api/v4` that Homeward and `glab` use. */
export function restRoutes(state: State): Hono {
  const app = new Hono();
  const show = jsonOf(state);
  const mayUpdate = ({ members }: Project): boolean =>
    (members.get(state.login) ?? 0) >= ROLES.developer;

  function projectOf(c: Context): Project {
    const name = c.req.param("project")?.toLowerCase() ?? "";
    const visible = state.projects.filter(({ isHidden }) => !isHidden);
    const named = visible.find(({ id, path }) => [`${id}`, path.toLowerCase()].includes(name));
    if (named) return named;
    const { id } = found(visible.find(({ oldPaths }) => oldPaths.includes(name)));
    const location =
      state.baseUrl + c.req.url.replace(/^.*?(\/api\/v4\/projects)\/[^/?]+/, `$1/${id}`);
    throw new HTTPException(301, { res: Response.redirect(location, 301) });
  }

  function among<One extends Issue>(c: Context, all: One[]): One {
    const project = projectOf(c);
    return found(all.find((one) => one.project === project && `${one.iid}` === c.req.param("iid")));
  }

  function issueOf(c: Context): Issue {
    return among(c, c.req.param("kind") === "issues" ? state.issues : state.mergeRequests);
  }

  function jobOf(c: Context): { job: Job; pipeline: Pipeline } {
    const project = projectOf(c);
    const all = state.pipelines
      .filter((pipeline) => pipeline.project === project)
      .flatMap((pipeline) => pipeline.jobs.map((job) => ({ job, pipeline })));
    return found(
      all.find(({ job }) => job.type === "Ci::Build" && `${job.id}` === c.req.param("id")),
    );
  }

  app.get("/user", (c) => c.json(show.user(state.login)));
  app.get("/personal_access_tokens/self", (c) => c.json({ scopes: state.scopes }));
  app.get("/todos", (c) => {
    const todos = state.todos.filter((todo) => todo.state === c.req.query("state"));
    return pageOf(c, todos.toReversed().map(show.todo));
  });
  app.post("/todos/:id/mark_as_done", (c) => {
    const todo = found(state.todos.find(({ id }) => `${id}` === c.req.param("id")));
    todo.state = "done";
    return c.json(show.todo(todo), 201);
  });

  app.get(PROJECT, (c) => c.json(show.project(projectOf(c))));
  app.get(`${PROJECT}/members/all`, (c) => {
    const members = [...projectOf(c).members].filter(([name]) =>
      name.includes(c.req.query("query") ?? ""),
    );
    return pageOf(
      c,
      members.map(([name, access_level]) => ({ ...show.user(name), access_level })),
    );
  });

  app.get(`${PROJECT}/merge_requests`, (c) => {
    const [project, iids] = [projectOf(c), c.req.queries("iids[]")];
    const listed = state.mergeRequests
      .filter((mr) => mr.project === project && (iids?.includes(`${mr.iid}`) ?? true))
      .filter((mr) => mr.sourceBranch === (c.req.query("source_branch") ?? mr.sourceBranch));
    if (c.req.query("with_merge_status_recheck") === "true" && mayUpdate(project))
      listed.forEach(checkMergeability);
    return pageOf(c, listed.map(show.mergeRequest));
  });
  app.post(`${PROJECT}/merge_requests`, async (c) => {
    const source = projectOf(c);
    const { title, source_branch: branch } = await c.req.json<{
      title: string;
      source_branch: string;
    }>();
    const open = openFrom(state, source, branch);
    if (open) {
      const message = [
        `Another open merge request already exists for this source branch: !${open.iid}`,
      ];
      return c.json({ message }, 409);
    }
    return c.json(show.mergeRequest(openMergeRequest(state, source, { title, branch }).model), 201);
  });
  app.get(`${PROJECT}/merge_requests/:iid`, (c) => {
    const mr = among(c, state.mergeRequests);
    checkMergeability(mr);
    return c.json(show.mergeRequest(mr));
  });

  app.get(NOTES, (c) => pageOf(c, issueOf(c).notes.toReversed().map(show.note)));
  app.get(`${NOTES}/:id`, (c) =>
    c.json(show.note(found(issueOf(c).notes.find(({ id }) => `${id}` === c.req.param("id"))))),
  );
  app.post(NOTES, async (c) => {
    const { body, internal = false } = await c.req.json<{ body: string; internal?: boolean }>();
    if (body.length > MAX_NOTE_LENGTH) return c.json({ message: { note: ["is too long"] } }, 400);
    return c.json(show.note(addNote(state, issueOf(c), state.login, body, { internal })), 201);
  });

  app.get(`${PROJECT}/jobs`, (c) => {
    const project = projectOf(c);
    const jobs = state.pipelines.flatMap((pipeline) =>
      pipeline.project === project ? pipeline.jobs : [],
    );
    return pageOf(c, jobs.filter(({ type }) => type === "Ci::Build").map(show.job));
  });
  app.get(`${PROJECT}/jobs/:id`, (c) => c.json(show.job(jobOf(c).job)));
  app.get(`${PROJECT}/jobs/:id/trace`, (c) => c.text(jobOf(c).job.log ?? ""));
  app.post(`${PROJECT}/jobs/:id/retry`, (c) => {
    const { job, pipeline } = jobOf(c);
    if (!mayUpdate(pipeline.project) || job.isRetried || pipeline.eventType === "MERGE_TRAIN") {
      return c.json({ message: "403 Forbidden - Job is not retryable" }, 403);
    }
    const again: Job = { ...job, id: state.nextId(), status: "running", failureReason: undefined };
    job.isRetried = true;
    pipeline.jobs.push(again);
    return c.json(show.job(again), 201);
  });
  return app;
}

export function openFrom(state: State, source: Project, branch: string): MergeRequest | undefined {
  return state.mergeRequests.find(
    (mr) => mr.sourceProject === source && mr.sourceBranch === branch && mr.state === "opened",
  );
}

function found<Value>(value: Value | undefined): Value {
  if (value !== undefined) return value;
  throw new HTTPException(404, {
    res: Response.json({ message: "404 Not found" }, { status: 404 }),
  });
}

function pageOf(c: Context, items: object[]): Response {
  const size = Math.min(Number(c.req.query("per_page") ?? 20), 100);
  const start = (Number(c.req.query("page") ?? 1) - 1) * size;
  return Response.json(items.slice(start, start + size));
}

interface Json {
  user(username: string): object;
  project(project: Project): object;
  mergeRequest(mr: MergeRequest): object;
  note(note: Note): object;
  job(job: Job): object;
  todo(todo: Todo): object;
}

function jsonOf(state: State): Json {
  const issue = (one: Issue): object => ({
    ...{ id: one.id, iid: one.iid, project_id: one.project.id, web_url: urlOf(state, one) },
    ...{ title: one.title, description: one.description, author: show.user(one.author) },
    created_at: isoTime(one.createdAtMs),
  });
  const show: Json = {
    user: (username) => ({
      username,
      bot: isBot(username),
      state: "active",
      web_url: `${state.baseUrl}/${username}`,
    }),
    project: (one) => ({
      ...{ id: one.id, path_with_namespace: one.path, web_url: projectUrl(state, one) },
      default_branch: "main",
      merge_requests_access_level: "enabled",
      merge_requests_enabled: true,
      http_url_to_repo: `${projectUrl(state, one)}.git`,
      forked_from_project: one.forkOf && show.project(one.forkOf),
    }),
    mergeRequest: (mr) => ({
      ...issue(mr),
      ...{ state: mr.state, source_branch: mr.sourceBranch, target_branch: "main" },
      closed_at: mr.state === "closed" ? isoTime(mr.endedAtMs ?? 0) : null,
    }),
    note: ({ id, body, author, system, internal, createdAtMs }) => ({
      ...{ id, body, system, internal, author: show.user(author) },
      created_at: isoTime(createdAtMs),
    }),
    job: ({ id, name, status, failureReason }) => ({
      id,
      name,
      status,
      failure_reason: failureReason,
    }),
    todo: ({ id, action, author, target, note, createdAtMs, ...todo }) => ({
      ...{ id, state: todo.state, action_name: action, author: show.user(author) },
      project: { id: target.project.id },
      target: issue(target),
      created_at: isoTime(createdAtMs),
      target_type: target.kind === "issues" ? "Issue" : "MergeRequest",
      target_url: urlOf(state, target) + (note ? `#note_${note.id}` : ""),
    }),
  };
  return show;
}
