import { createTestClock, settle } from "@homeward/testkit/clock.fixture.ts";
import { createDaemon, type Daemon, type DaemonOptions } from "../create-daemon.ts";
import { createMemoryMachine } from "../machine/memory-machine.ts";
import { createTestAgents } from "./agents.fixture.ts";
import { createTestDisk } from "./disk.fixture.ts";

const TOKEN = "the-token";
export const RELAYED = {
  "qwen.channel.prompt": true,
  "qwen.daemon.channelBoundRelay": true,
  "qwen.daemon.channelPromptAuthorization": "the-relay-credential",
};

export const prUrl = (number: number, repository = "acme/widgets") =>
  `https://github.com/${repository}/pull/${number}`;

export type TestDaemon = Awaited<ReturnType<typeof startDaemon>>;

/** The real daemon on a virtual clock, with its disk, agents and directories in memory. */
export async function startDaemon(overrides: Partial<DaemonOptions> = {}) {
  const clock = createTestClock();
  const agents = createTestAgents();
  const disk = createTestDisk();
  const missingDirectories = new Set<string>();
  const logged: object[] = [];
  const writeLine = (fields: object, message: string) => void logged.push({ ...fields, message });
  let ids = 0;
  let daemon: Daemon;

  async function resolve(path: string) {
    if (!missingDirectories.has(path)) return path;
    throw Object.assign(new Error("no such directory"), { code: "ENOENT" });
  }

  async function start(changes: Partial<DaemonOptions> = {}) {
    daemon = createDaemon({
      connection: disk.connect(),
      clock,
      newId: () => `id-${++ids}`,
      log: { info: writeLine, warn: writeLine, error: writeLine },
      agents: agents.transport,
      directories: { resolve },
      machine: createMemoryMachine(),
      token: TOKEN,
      relayCredential: RELAYED["qwen.daemon.channelPromptAuthorization"],
      workspaces: [{ cwd: "/srv/widgets", trusted: true }],
      defer: queueMicrotask,
      ...overrides,
      ...changes,
    });
    await daemon.start();
    await settle();
  }

  async function send(
    method: string,
    path: string,
    body?: unknown,
    headers = {},
    signal?: AbortSignal,
  ) {
    return daemon.app.request(path, {
      method,
      signal,
      headers: { Authorization: `Bearer ${TOKEN}`, "Content-Type": "application/json", ...headers },
      body: typeof body === "object" ? JSON.stringify(body) : (body as string | undefined),
    });
  }

  /** Answers once the daemon has done all that follows from the request. */
  async function request(...args: Parameters<typeof send>) {
    const response = await send(...args);
    const text = await response.text();
    await settle();
    const body = text.startsWith("{") ? JSON.parse(text) : text;
    return { status: response.status, headers: response.headers, body };
  }

  const get = async (path: string) => (await request("GET", path)).body;
  const post = (path: string, body: object = {}, headers = {}) =>
    request("POST", path, body, headers);

  async function openStream(id: string, headers = {}) {
    const response = await send("GET", `/session/${id}/events`, undefined, headers);
    return readEvents(response);
  }

  function session(id: string, clientId: string) {
    const path = `/session/${id}`;
    const prompt = (text: string, fields = {}, headers = {}) =>
      post(`${path}/prompt`, { prompt: [{ type: "text", text }], ...fields }, headers);
    return {
      id,
      path,
      clientId,
      prompt,
      relay: (text: string) => prompt(text, { _meta: RELAYED }),
      turn: (admitted: { body: { promptId: string } }) =>
        get(`${path}/turns/${admitted.body.promptId}`),
      describe: () => get(path),
      resume: (body = {}) => post(`${path}/resume`, body),
      detach: (client = clientId) => post(`${path}/detach`, {}, { "X-Qwen-Client-Id": client }),
      settle: (idempotencyKey: string) => post(`${path}/settle`, { idempotencyKey }),
      bind: (number: number, url = prUrl(number)) =>
        request("PATCH", `${path}/metadata`, { pr: { number, url } }),
      unbind: (url: string) => post(`${path}/unbind`, { url }),
      stream: (headers = {}) => openStream(id, headers),
      async transcript(afterId = 0) {
        const events = [];
        for await (const event of await openStream(id, { "Last-Event-ID": String(afterId) })) {
          if (event.type === "replay_complete") break;
          events.push(event);
        }
        return events;
      },
    };
  }

  await start();
  return {
    clock,
    agents,
    disk,
    missingDirectories,
    logged,
    app: () => daemon.app,
    send,
    request,
    get,
    post,
    session,
    snapshot: () => get("/sessions/pr-bindings"),
    async createSession(fields = {}) {
      const { status, body } = await post("/session", { sessionScope: "thread", ...fields });
      if (status !== 200) throw new Error(body.error);
      return session(body.sessionId, body.clientId);
    },
    stop: () => daemon.stop(),
    start,
    /** As after `kill -9`: nothing is flushed, and the agents run on. */
    async crash(changes: Partial<DaemonOptions> = {}) {
      clock.dropTimers();
      await start(changes);
    },
  };
}

async function* readEvents(response: Response) {
  let unread = "";
  for await (const text of response.body?.pipeThrough(new TextDecoderStream()) ?? []) {
    const lines = (unread + text).split("\n");
    unread = lines.pop() ?? "";
    yield* lines
      .filter((line) => line.startsWith("data: "))
      .map((line) => JSON.parse(line.slice(6)));
  }
}
