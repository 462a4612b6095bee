import { type Client, createClient, type Schemas, unwrap } from "@homeward/sdk";
import type { StubComment, StubSubject } from "@homeward/testkit/github-stub";
import type { DaemonHost } from "./daemon-host.ts";
import { untilQuiet } from "./virtual-clock.ts";

/** `fill` gives up on a daemon that takes more turns than this. */
const MAX_QUEUE_LENGTH = 64;

interface BindablePr {
  number: number;
  url: string;
}

/** What a person does with a session, all of it through the daemon's routes. */
export interface WorldSession {
  id: string;
  daemon: DaemonHost;
  bind(pr: BindablePr): Promise<void>;
  unbind(pr: BindablePr): Promise<void>;
  /** The user types a prompt, which counts as activity. Returns the turn's id. */
  type(text: string): Promise<string>;
  /** Begins a turn that lasts until `release`. */
  hold(): Promise<void>;
  /** Holds it, and queues turns until the daemon takes no more. */
  fill(): Promise<void>;
  release(): Promise<void>;
  /** Its agent posts a comment with a shell call, under the given login. */
  commentAs(login: string, subject: StubSubject, body: string): Promise<StubComment>;
  /** Closes it. It stays bound, and can be woken. */
  sleep(): Promise<void>;
  archive(): Promise<void>;
  unarchive(): Promise<void>;
  delete(): Promise<void>;
  /** The prompts that its agent received, less those that the user typed. */
  received(): string[];
}

export interface SessionDetails {
  sourceType?: string | undefined;
  cwd?: string | undefined;
}

export function clientOf({ baseUrl, token, send }: DaemonHost): Client {
  return createClient({ baseUrl, token, fetch: send });
}

/** Creates a session and gives it a first turn, so that its agent has something to restore. */
export async function startSession(
  daemon: DaemonHost,
  details: SessionDetails,
): Promise<WorldSession> {
  const client = clientOf(daemon);
  const { sourceType, cwd = daemon.workspace } = details;
  const body = { cwd, sourceType, sessionScope: "thread" } as const;
  const attachment = await unwrap(client.POST("/session", { body }));
  const session = sessionActions(daemon, client, attachment);
  await session.type(greetingOf(session.id));
  await detach(client, attachment);
  return session;
}

/** The first prompt of a conversation, which tells whose conversation it is. */
function greetingOf(sessionId: string): string {
  return `You are session ${sessionId}.`;
}

async function detach(
  client: Client,
  { sessionId, clientId }: Schemas["Attachment"],
): Promise<void> {
  const params = { path: { id: sessionId }, header: { "X-Qwen-Client-Id": clientId } };
  await unwrap(client.POST("/session/{id}/detach", { params }));
  await untilQuiet();
}

function sessionActions(
  daemon: DaemonHost,
  client: Client,
  created: Schemas["Attachment"],
): WorldSession {
  const { sessionId: id, workspaceCwd: cwd } = created;
  const params = { path: { id } };
  const body = { sessionIds: [id] };
  const typed = new Set<string>();
  let releases = 0;
  const gate = (): string => `gate ${releases} of ${id}`;

  /** Wakes the session if the request needs it live. */
  async function live<Answer extends { response: Response }>(
    send: () => Promise<Answer>,
  ): Promise<Answer> {
    const answer = await send();
    if (answer.response.status !== 404) return answer;
    const attachment = await unwrap(client.POST("/session/{id}/resume", { params, body: { cwd } }));
    return send().finally(() => detach(client, attachment));
  }

  function post(text: string): Promise<{ data?: Schemas["Admission"]; response: Response }> {
    typed.add(text);
    const prompt = [{ type: "text", text } as const];
    return live(() => client.POST("/session/{id}/prompt", { params, body: { prompt } }));
  }

  async function type(text: string): Promise<string> {
    const { promptId } = await unwrap(post(text));
    await untilQuiet();
    return promptId;
  }

  async function hold(): Promise<void> {
    const text = `Work until ${gate()} opens.`;
    daemon.agent.on(text, { kind: "hold", gate: gate() });
    await type(text);
  }

  async function done(request: Parameters<typeof unwrap>[0]): Promise<void> {
    await unwrap(request);
    await untilQuiet();
  }

  return {
    id,
    daemon,
    type,
    hold,
    bind: ({ number, url }) =>
      done(
        live(() =>
          client.PATCH("/session/{id}/metadata", { params, body: { pr: { number, url } } }),
        ),
      ),
    unbind: ({ url }) => done(client.POST("/session/{id}/unbind", { params, body: { url } })),
    async fill(): Promise<void> {
      await hold();
      for (let queued = 1; queued < MAX_QUEUE_LENGTH; queued += 1) {
        const { response } = await post(`Then do task ${queued} behind ${gate()}.`);
        if (!response.ok) return;
      }
    },
    async release(): Promise<void> {
      daemon.agent.release(gate());
      releases += 1;
      await untilQuiet();
    },
    async commentAs(login: string, subject: StubSubject, text: string): Promise<StubComment> {
      const comment = subject.comment(login, text);
      const request = `Post comment ${comment.id}.`;
      const command = `gh pr comment ${subject.number} --body '${text}'`;
      daemon.agent.on(request, {
        kind: "shell",
        command,
        result: { output: comment.url, exitCode: 0 },
      });
      await type(request);
      return comment;
    },
    sleep: () => done(client.DELETE("/session/{id}", { params })),
    archive: () => done(client.POST("/sessions/archive", { body })),
    unarchive: () => done(client.POST("/sessions/unarchive", { body })),
    delete: () => done(client.POST("/sessions/delete", { body })),
    received: () =>
      daemon.agent
        .prompts()
        .filter(({ history }) => history.includes(greetingOf(id)))
        .map(({ text }) => text)
        .filter((text) => !typed.values().some((own) => text.endsWith(own))),
  };
}
