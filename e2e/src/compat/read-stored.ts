import { randomUUID } from "node:crypto";
import { copyFileSync, existsSync, mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { DatabaseSync } from "node:sqlite";
import { channelsSchema, createAdapter } from "@homeward/adapter";
import { openDatabase, silentLog } from "@homeward/base";
import { createVirtualClock } from "@homeward/conformance/world";
import { type ClientOptions, createClient, streamEvents, unwrap } from "@homeward/sdk";
import { createAcpTransport, createDaemon, createMemoryMachine } from "@homeward/server";
import { SAMPLE_CHANNEL } from "./sample-story.ts";

/** Some answers depend on the time, so the date of a test must not reach them. Each sample has just ended. */
const READ_AT_MS = Date.UTC(2027, 0, 4, 9, 20);

export interface Stored {
  /** What the routes say of everything in the databases. */
  answers: unknown;
  /** The tables and indexes, once every migration has run. */
  schema: unknown[];
}

/**
 * Opens copies of a folder's two databases with today's code, or new ones if it has none. Nothing
 * is started, so no turn runs and nothing is forgotten for its age.
 */
export async function readStored(folder: string): Promise<Stored> {
  using scratch = mkdtempDisposableSync(join(tmpdir(), "homeward-stored-"));
  using daemonDatabase = openCopy(folder, scratch.path, "daemon.db");
  using adapterDatabase = openCopy(folder, scratch.path, "adapter.db");
  const ports = { clock: createVirtualClock(READ_AT_MS), newId: randomUUID, log: silentLog };
  const token = randomUUID();
  const { app } = createDaemon({
    ...ports,
    connection: daemonDatabase,
    agents: createAcpTransport({ ...ports, agents: {}, env: {} }),
    directories: { resolve: async (path) => path },
    machine: createMemoryMachine(),
    workspaces: [{ cwd: "/srv/widgets", trusted: true }],
    token,
    relayCredential: randomUUID(),
  });
  const adapter = await createAdapter({
    ...ports,
    connection: adapterDatabase,
    channels: channelsSchema.parse({ github: SAMPLE_CHANNEL }),
    daemons: [],
    fetch: () => Promise.reject(new Error("Reading what is stored needs no network.")),
  });
  app.route("/", adapter.routes);

  const answers = await askAll({
    baseUrl: "http://127.0.0.1",
    token,
    fetch: async (request) => app.fetch(request),
  });
  const schema = [daemonDatabase, adapterDatabase].flatMap((database) =>
    database.prepare("SELECT name, sql FROM sqlite_schema ORDER BY name").all(),
  );
  return { answers, schema };
}

function openCopy(folder: string, scratch: string, name: string): DatabaseSync {
  if (existsSync(join(folder, name))) copyFileSync(join(folder, name), join(scratch, name));
  return openDatabase(join(scratch, name));
}

async function askAll(options: ClientOptions): Promise<unknown> {
  const client = createClient(options);
  const { sessions } = await unwrap(client.GET("/sessions"));
  return {
    sessions,
    histories: await Promise.all(sessions.map(({ sessionId }) => askHistory(options, sessionId))),
    bindings: await unwrap(client.GET("/sessions/pr-bindings")),
    channels: await unwrap(client.GET("/channels")),
    // An explanation is wording, and not something that was stored.
    events: (await unwrap(client.GET("/channels/events"))).events.map(
      ({ explanation: _, ...event }) => event,
    ),
  };
}

async function askHistory(options: ClientOptions, id: string): Promise<unknown> {
  const client = createClient(options);
  const transcript: unknown[] = [];
  const turns: unknown[] = [];
  for await (const event of streamEvents(options, id, { lastEventId: 0 })) {
    if (event.type === "replay_complete") break;
    transcript.push(event);
    if (event.type !== "turn_admitted" || event.promptId === undefined) continue;
    const params = { path: { id, promptId: event.promptId } };
    turns.push(await unwrap(client.GET("/session/{id}/turns/{promptId}", { params })));
  }
  return { transcript, turns };
}
