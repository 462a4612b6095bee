// A daemon with the core profile and nothing else, which shares no code with ours. Its catalog is a
// folder per session that the driver's commands edit, and its built-in agent asks the loopback model.
// $FAULT plants one defect.
import { randomUUID } from "node:crypto";
import {
  existsSync,
  readdirSync,
  readFileSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { serve } from "@hono/node-server";
import { Hono } from "hono";
import { z } from "zod";

const { PORT, TOKEN, RELAY_CREDENTIAL, DATA_DIR, WORKSPACE, MODEL_URL, FAULT } = process.env;
const catalog = join(DATA_DIR, "catalog");
const live = new Map();
const keys = new Map();

const promptSchema = z.object({
  prompt: z.array(z.object({ type: z.literal("text"), text: z.string() })).min(1),
  idempotencyKey: z
    .string()
    .regex(/^.{1,200}$/su)
    .optional(),
  _meta: z.looseObject({}).optional(),
});

const file = (id, name) => join(catalog, encodeURIComponent(id), name);
const read = (id, name) => readFileSync(file(id, name), "utf8");
const isArchived = (id) => existsSync(file(id, "archived"));
const touch = (id) => utimesSync(file(id, "source"), new Date(), new Date());
const isRelayed = (meta = {}) =>
  meta["qwen.channel.prompt"] === true &&
  meta["qwen.daemon.channelBoundRelay"] === true &&
  meta["qwen.daemon.channelPromptAuthorization"] === RELAY_CREDENTIAL;
const clientOf = (c) => c.req.header("x-qwen-client-id");
const bodyOf = async (c, schema) => schema.safeParse(await c.req.json().catch(() => 0)).data;

function refuse(status, code) {
  const headers = FAULT === "no-retry-after" ? {} : { "retry-after": "1" };
  return Response.json({ error: `Refused the bearer of ${TOKEN}.`, code }, { status, headers });
}

function row(sessionId) {
  const sourceType = read(sessionId, "source");
  if (isArchived(sessionId) && FAULT !== "lists-archived") return [];
  if (/^agent(-host)?$/.test(sourceType) || !existsSync(file(sessionId, "prs"))) return [];
  const prs = readdirSync(file(sessionId, "prs")).map((name) => {
    const [number, url] = read(sessionId, `prs/${name}`).split(" ");
    return { number: FAULT === "number-as-text" ? number : Number(number), url };
  });
  if (prs.length === 0 && FAULT === "no-tombstones") return [];
  const updatedAt = statSync(file(sessionId, "source")).mtime.toISOString();
  return [{ sessionId, workspaceCwd: WORKSPACE, sourceType, updatedAt, prs }];
}

async function runTurn(id, text) {
  const history = existsSync(file(id, "history")) ? JSON.parse(read(id, "history")) : [];
  const messages = [...history, { role: "user", content: text }];
  writeFileSync(file(id, "history"), JSON.stringify(messages));
  const tools = ["read", "write"].map((name) => ({ type: "function", function: { name } }));
  const body = JSON.stringify({ model: "any", messages, tools });
  await (await fetch(`${MODEL_URL}/chat/completions`, { method: "POST", body })).text();
}

function closeIfIdle(id) {
  const session = live.get(id);
  if (session?.pending === 0 && session.clients.size === 0) live.delete(id);
}

let requests = 0;
const isOverLimit = () => FAULT === "rate-limit" && ++requests % 10 === 0 && requests < 50;

const app = new Hono();
app.use(async (c, next) => {
  if (c.req.header("host") !== `127.0.0.1:${PORT}`) return refuse(403, "host_not_allowed");
  if (c.req.header("origin")) return refuse(403, "origin_not_allowed");
  if (isOverLimit()) return refuse(429, "rate_limit_exceeded");
  const isTrusted = c.req.header("authorization") === `Bearer ${TOKEN}` || FAULT === "any-token";
  return isTrusted ? next() : refuse(401, "unauthorized");
});

app.get("/sessions/pr-bindings", (c) => {
  if (!existsSync(catalog)) return c.json({ bindings: [], partial: FAULT !== "partial-dropped" });
  const bindings = readdirSync(catalog).flatMap(row);
  return c.json({ bindings: FAULT === "paged" ? bindings.slice(-100) : bindings, partial: false });
});

app.post("/session/:id/prompt", async (c) => {
  const id = c.req.param("id");
  const body = await bodyOf(
    c,
    FAULT === "lax" ? promptSchema.extend({ prompt: z.any() }) : promptSchema,
  );
  const session = live.get(id);
  if (!body) return refuse(400, "invalid_request");
  if (!session || isArchived(id)) return refuse(404, "session_not_found");
  if (clientOf(c) && !session.clients.has(clientOf(c))) return refuse(400, "invalid_client_id");
  const key = `${id} ${body.idempotencyKey ?? randomUUID()}`;
  if (keys.has(key) && FAULT !== "no-keys") return c.json({ promptId: keys.get(key) }, 202);
  if (FAULT === "key-race") await new Promise((resolve) => setTimeout(resolve, 500));
  const promptId = randomUUID();
  if (session.pending === 5) {
    return FAULT === "phantom-202" ? c.json({ promptId }, 202) : refuse(503, "prompt_queue_full");
  }

  keys.set(key, promptId);
  if (!isRelayed(body._meta)) touch(id);
  session.pending++;
  session.last = (FAULT === "no-queue" ? Promise.resolve() : session.last)
    .then(() =>
      runTurn(
        id,
        [body.prompt]
          .flat()
          .map((block) => block?.text)
          .join("\n"),
      ),
    )
    .finally(() => {
      session.pending--;
      closeIfIdle(id);
    });
  return c.json({ promptId }, 202);
});

app.post("/session/:id/resume", async (c) => {
  const id = c.req.param("id");
  const body = await bodyOf(c, z.object({ cwd: z.string().default(WORKSPACE) }));
  if (!body) return refuse(400, "invalid_request");
  if (!existsSync(catalog) && FAULT !== "unreadable-is-gone")
    return refuse(503, "storage_unavailable");
  if (!existsSync(file(id, "source"))) return refuse(404, "session_not_found");
  if (isArchived(id)) return refuse(409, "session_archived");
  if (read(id, "workspace") !== WORKSPACE) return refuse(404, "workspace_not_found");
  if (body.cwd !== WORKSPACE) return refuse(400, "workspace_mismatch");
  if (FAULT === "resume-is-activity") touch(id);
  if (FAULT === "wakes-blank") writeFileSync(file(id, "history"), "[]");
  if (!live.has(id)) live.set(id, { clients: new Set(), pending: 0, last: Promise.resolve() });
  const clientId = randomUUID();
  live.get(id).clients.add(clientId);
  return c.json({ sessionId: id, workspaceCwd: WORKSPACE, clientId });
});

app.post("/session/:id/detach", (c) => {
  const id = c.req.param("id");
  if (FAULT === "detaches-all") live.get(id)?.clients.clear();
  live.get(id)?.clients.delete(clientOf(c));
  closeIfIdle(id);
  return c.body(null, 204);
});

serve({ fetch: app.fetch, hostname: "127.0.0.1", port: Number(PORT) });
