import { randomUUID } from "node:crypto";
import * as acp from "@agentclientprotocol/sdk";
import type { AgentFolder, StoredSession } from "./agent-folder.ts";
import { DEFAULT_REPLY, type RestoreMethod, stepsFor } from "./script.ts";
import { playTurn } from "./turn.ts";

/** With a whole history in each record, the log would grow with the square of a long run. */
const RECORDED_HISTORY = 20;

const MODES: acp.SessionModeState = {
  currentModeId: "default",
  availableModes: [
    { id: "default", name: "Ask first" },
    { id: "yolo", name: "Never ask" },
  ],
};

/** The process that the daemon started. */
interface AgentProcess {
  pid: number;
  exit(code: number): void;
  /** Aborts at its end, where the agent's code outlives it. */
  ended?: AbortSignal;
}

/** An ACP agent that follows the script in `folder`, and records there all that it receives. */
export function createAgentApp(
  folder: AgentFolder,
  { pid, exit, ended }: AgentProcess,
): acp.AgentApp {
  /** The sessions that this process has opened, each with the means to abort its latest turn. */
  const open = new Map<string, AbortController>();
  ended?.addEventListener("abort", () => {
    for (const turn of open.values()) turn.abort();
    open.clear();
  });

  function create({ cwd }: acp.NewSessionRequest): acp.NewSessionResponse {
    if (folder.readScript().isLoggedOut) throw acp.RequestError.authRequired();
    const sessionId = randomUUID();
    folder.writeSession({ sessionId, cwd, updatedAt: new Date().toISOString(), prompts: [] });
    folder.record({ kind: "new", sessionId, cwd });
    open.set(sessionId, new AbortController());
    return { sessionId, modes: MODES };
  }

  function restore(method: RestoreMethod, params: acp.ResumeSessionRequest): StoredSession {
    const { sessionId, cwd } = params;
    const { restoresBy, restoreRefusal, isLoggedOut } = folder.readScript();
    if (isLoggedOut) throw acp.RequestError.authRequired();
    if (!restoresBy.includes(method)) throw acp.RequestError.methodNotFound(`session/${method}`);
    folder.record({ kind: method, sessionId, cwd });
    if (restoreRefusal === "locked") {
      throw acp.RequestError.internalError(undefined, "another program holds this session");
    }
    const session = folder.readSession(sessionId);
    // Qwen Code writes nothing down until a session has had a prompt.
    if (!session?.prompts.length || restoreRefusal === "missing") {
      throw acp.RequestError.sessionNotFound(sessionId);
    }
    open.set(sessionId, new AbortController());
    return session;
  }

  async function prompt(
    { sessionId, prompt: blocks, _meta }: acp.PromptRequest,
    client: acp.AgentContext,
  ): Promise<acp.PromptResponse> {
    const session = folder.readSession(sessionId);
    if (!session || !open.has(sessionId)) throw acp.RequestError.sessionNotFound(sessionId);
    // A second prompt aborts the running one, so a daemon that does not queue loses work.
    open.get(sessionId)?.abort();
    const turn = new AbortController();
    open.set(sessionId, turn);

    const text = blocks.flatMap((block) => (block.type === "text" ? block.text : [])).join("\n");
    const { cwd, prompts } = session;
    const updatedAt = new Date().toISOString();
    folder.writeSession({ ...session, updatedAt, prompts: [...prompts, text] });
    const history = prompts.slice(-RECORDED_HISTORY);
    const meta = _meta ?? {};
    folder.record({ kind: "prompt", sessionId, cwd, text, history, meta, pid });

    const report = (update: acp.SessionUpdate) =>
      client.notify("session/update", { sessionId, update });
    const stopReason = await playTurn(
      { sessionId, cwd, folder, client, signal: turn.signal, exit, report },
      stepsFor(folder.readScript().rules, text),
    );
    return { stopReason };
  }

  return acp
    .agent({ name: "scripted-agent" })
    .onRequest("initialize", () => describeAgent(folder.readScript().restoresBy))
    .onRequest(
      "auth/status",
      (params) => params,
      () => ({
        state: folder.readScript().isLoggedOut ? "unauthenticated" : "authenticated",
      }),
    )
    .onRequest("session/new", ({ params }) => create(params))
    .onRequest("session/resume", ({ params }) => {
      restore("resume", params);
      return { modes: MODES };
    })
    .onRequest("session/load", async ({ params, client }) => {
      await replay(restore("load", params), client);
      return { modes: MODES };
    })
    .onRequest("session/list", ({ params }) => ({ sessions: list(folder, params.cwd) }))
    .onRequest("session/set_mode", ({ params: { sessionId, modeId } }) => {
      folder.record({ kind: "mode", sessionId, modeId });
    })
    .onRequest("session/prompt", ({ params, client }) => prompt(params, client))
    .onNotification("session/cancel", ({ params: { sessionId } }) => {
      folder.record({ kind: "cancel", sessionId });
      open.get(sessionId)?.abort();
    });
}

function describeAgent(restoresBy: RestoreMethod[]): acp.InitializeResponse {
  return {
    protocolVersion: acp.PROTOCOL_VERSION,
    agentInfo: { name: "scripted-agent", version: "1" },
    agentCapabilities: {
      auth: { status: {} } as acp.AgentAuthCapabilities,
      loadSession: restoresBy.includes("load"),
      sessionCapabilities: { list: {}, resume: restoresBy.includes("resume") ? {} : null },
    },
  };
}

/** `session/load` sends the old conversation again before it answers. */
async function replay(session: StoredSession, client: acp.AgentContext): Promise<void> {
  const say = (sessionUpdate: "user_message_chunk" | "agent_message_chunk", text: string) =>
    client.notify("session/update", {
      sessionId: session.sessionId,
      update: { sessionUpdate, content: { type: "text", text } },
    });
  for (const text of session.prompts) {
    await say("user_message_chunk", text);
    await say("agent_message_chunk", DEFAULT_REPLY.text);
  }
}

function list(folder: AgentFolder, cwd: string | null | undefined): acp.SessionInfo[] {
  return folder
    .listSessions()
    .filter((session) => session.prompts.length > 0 && (!cwd || session.cwd === cwd))
    .toSorted((first, second) => second.updatedAt.localeCompare(first.updatedAt))
    .map(({ prompts, ...session }) => ({ ...session, title: prompts[0] ?? null }));
}
