import { type Context, Hono } from "hono";
import { type LoopbackApp, listen } from "../../channels/loopback.fixture.ts";

const TOKEN = "glpat-loopback";
const ME = "homeward";
const NOTES = "/api/v4/projects/5/:kind{issues|merge_requests}/:iid/notes";

interface Note {
  id: number;
  /** Such as `issues/7`. */
  on: string;
  body: string;
  author: { username: string };
  internal: boolean;
  created_at: string;
}

type Fault = "lose-answer" | "fail-unwritten" | { waitMs: number };

/** The to-dos and notes of one GitLab project, on loopback. */
export async function startGitLab(now: () => number) {
  const notes: Note[] = [];
  const todos: ({ id: number; state: string } & Record<string, unknown>)[] = [];
  const faults: Fault[] = [];
  const quickActions: string[] = [];
  const seen = { earlyRequests: 0 };
  const account = { isReadable: true };
  let limitedUntil = 0;

  function addNote(on: string, username: string, body: string, internal: boolean) {
    const created_at = new Date(now()).toISOString();
    notes.push({ id: notes.length + 1, on, body, author: { username }, internal, created_at });
    return notes.at(-1)!;
  }

  function addTodo(on: string, username: string, fields: object) {
    const [kind, iid] = on.split("/");
    todos.push({
      id: todos.length + 1,
      on,
      state: "pending",
      action_name: "mentioned",
      project: { id: 5 },
      author: { username },
      target_type: kind === "issues" ? "Issue" : "MergeRequest",
      target: { iid: Number(iid), author: { username: "outsider" }, description: null },
      target_url: `https://gitlab.example/acme/widgets/-/${on}`,
      created_at: new Date(now()).toISOString(),
      ...fields,
    });
    return todos.at(-1)!;
  }

  function pageOf(c: Context, oldestFirst: object[]) {
    const size = Math.min(Number(c.req.query("per_page") ?? 20), 100);
    const start = (Number(c.req.query("page") ?? 1) - 1) * size;
    return Response.json(oldestFirst.toReversed().slice(start, start + size));
  }

  function tooMany() {
    const headers = { "Retry-After": String(Math.ceil((limitedUntil - now()) / 1000)) };
    return new Response("Retry later", { status: 429, headers });
  }

  const subjectOf = (c: Context) => `${c.req.param("kind")}/${c.req.param("iid")}`;
  const app: LoopbackApp = new Hono();
  app.use(async (c, next) => {
    if (c.req.header("PRIVATE-TOKEN") !== TOKEN)
      return c.json({ message: "401 Unauthorized" }, 401);
    if (now() >= limitedUntil) return next();
    seen.earlyRequests += 1;
    return tooMany();
  });
  app.get("/api/v4/user", (c) =>
    account.isReadable ? c.json({ id: 1, username: ME }) : c.text("Bad Gateway", 502),
  );
  app.get("/api/v4/todos", (c) =>
    pageOf(
      c,
      todos.filter(({ state }) => state === c.req.query("state")),
    ),
  );
  app.post("/api/v4/todos/:id/mark_as_done", (c) => {
    const todo = todos[Number(c.req.param("id")) - 1]!;
    todo.state = "done";
    return Response.json(todo, { status: 201 });
  });
  app.get(NOTES, (c) =>
    pageOf(
      c,
      notes.filter(({ on }) => on === subjectOf(c)),
    ),
  );
  app.get(`${NOTES}/:id`, (c) => {
    const note = notes.find(
      ({ on, id }) => on === subjectOf(c) && id === Number(c.req.param("id")),
    );
    return note ? c.json(note) : c.json({ message: "404 Not found" }, 404);
  });
  app.post(NOTES, async (c) => {
    const { body, internal = false } = await c.req.json<{ body: string; internal?: boolean }>();
    const fault = faults.shift();
    if (fault === "fail-unwritten") return c.text("Bad Gateway", 502);
    if (typeof fault === "object") {
      limitedUntil = now() + fault.waitMs;
      return tooMany();
    }
    if (body.length > 1_000_000) return c.json({ message: { note: ["is too long"] } }, 400);
    quickActions.push(...(body.replaceAll("\r", "").match(/^\/\w+(?= |$)/gm) ?? []));
    const note = addNote(subjectOf(c), ME, body, internal);
    // Whoever writes a note has, as GitLab sees it, dealt with all of their to-dos there.
    for (const todo of todos.filter(({ on }) => on === note.on)) todo.state = "done";
    if (fault === "lose-answer") c.env.incoming.socket.destroy();
    return c.json(note, 201);
  });
  const server = await listen(app);

  return {
    config: { type: "gitlab", token: TOKEN, baseUrl: server.baseUrl },
    todos,
    faults,
    quickActions,
    seen,
    account,
    addTodo,
    posted: () => notes.filter(({ author }) => author.username === ME),
    comment(username: string, body: string, { on = "merge_requests/7", internal = false } = {}) {
      const { id } = addNote(on, username, body, internal);
      const target_url = `https://gitlab.example/acme/widgets/-/${on}#note_${id}`;
      const action_name = body.startsWith("@") ? "directly_addressed" : "mentioned";
      return addTodo(on, username, { target_url, body, action_name });
    },
    close: server.close,
  };
}
