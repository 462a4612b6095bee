import type { Schemas } from "@homeward/sdk";
import { Hono } from "hono";

/** What the agent does with a prompt: it may ask a permission first, and then it replies. */
export interface Script {
  reply: string;
  /** The turn lasts until `finish`. */
  keepsRunning?: boolean;
  ask?: Schemas["PermissionRequest"];
}

/** As much of a daemon as a channel's tests need, with an agent that follows a script. */
export interface MemoryDaemon {
  fetch(request: Request): Promise<Response>;
  /** The scripts of the next turns. With none left, the agent replies "Done." */
  scripts: Script[];
  prompts: { sessionId: string; text: string }[];
  answers: { requestId: string; outcome: unknown }[];
  /** The ids of the turns that it was asked to cancel. */
  cancelled: string[];
  /** The shell commands that it has run. */
  commands: { sessionId: string; command: string }[];
  /** The workspace, by path. */
  files: Map<string, Buffer>;
  needs: Schemas["NeedList"]["needs"];
  /** The agent writes some more in the running turn. */
  write(text: string): void;
  /** Ends the running turn. */
  finish(): void;
  /** Makes a session that is bound to the pull request, and returns its id. */
  bind(url: string): string;
  /** Runs a turn that no chat began. */
  relay(sessionId: string, script: Script): void;
}

interface Turn extends Script {
  promptId: string;
  sessionId: string;
  key: string | undefined;
  state: "running" | "completed" | "cancelled";
}

const FEATURES = ["pr_bindings", "session_turn_status", "attachments", "shell", "needs"];

export function createMemoryDaemon(): MemoryDaemon {
  const daemon: MemoryDaemon = {
    fetch: async (request) => app.fetch(request),
    scripts: [],
    prompts: [],
    answers: [],
    cancelled: [],
    commands: [],
    files: new Map(),
    needs: [],
    write(text: string): void {
      const update = { sessionUpdate: "agent_message_chunk", content: { type: "text", text } };
      for (const turn of running()) emit(turn, "session_update", { update });
    },
    finish(): void {
      for (const turn of running()) finish(turn);
    },
    bind(url: string): string {
      const sessionId = newSession();
      const prs = [{ url, number: Number(url.split("/").at(-1)) }];
      const updatedAt = new Date().toISOString();
      bindings.push({ sessionId, workspaceCwd: "/workspace", updatedAt, prs });
      return sessionId;
    },
    relay: (sessionId, script) => void begin(sessionId, undefined, script),
  };
  const events = new Map<string, Schemas["SessionEvent"][]>();
  const turns: Turn[] = [];
  const bindings: Schemas["PrBinding"][] = [];

  function running(): Turn[] {
    return turns.filter(({ state }) => state === "running");
  }

  function newSession(): string {
    const sessionId = `session-${events.size + 1}`;
    events.set(sessionId, []);
    return sessionId;
  }

  function emit({ sessionId, promptId }: Turn, type: string, data: Record<string, unknown>): void {
    const log = events.get(sessionId) ?? [];
    log.push({ id: log.length + 1, v: 1, type, promptId, data });
  }

  function finish(turn: Turn): void {
    turn.state = "completed";
    emit(turn, "turn_complete", { stopReason: "end_turn" });
  }

  function admit(
    sessionId: string,
    { prompt, idempotencyKey: key }: Schemas["PromptRequest"],
  ): Turn {
    const known = turns.find((turn) => turn.sessionId === sessionId && turn.key === key);
    if (known) return known;
    daemon.prompts.push({ sessionId, text: prompt.map(({ text }) => text).join("") });
    return begin(sessionId, key, daemon.scripts.shift() ?? { reply: "Done." });
  }

  function begin(sessionId: string, key: string | undefined, script: Script): Turn {
    const promptId = `turn-${turns.length + 1}`;
    const turn: Turn = { ...script, sessionId, key, promptId, state: "running" };
    turns.push(turn);
    if (turn.ask) emit(turn, "permission_request", turn.ask);
    else if (!turn.keepsRunning) finish(turn);
    return turn;
  }

  function attachment(sessionId: string): Schemas["Attachment"] {
    return { sessionId, workspaceCwd: "/workspace", clientId: crypto.randomUUID() };
  }

  const app = new Hono()
    .get("/capabilities", (c) => c.json({ v: 1, features: FEATURES }))
    .get("/sessions/pr-bindings", (c) => c.json({ bindings, partial: false }))
    .get("/needs", (c) => c.json({ needs: daemon.needs }))
    .post("/session", (c) => c.json(attachment(newSession())))
    .delete("/session/:id", (c) => c.body(null, 204))
    .post("/session/:id/cancel", (c) => {
      for (const turn of running().filter(({ sessionId }) => sessionId === c.req.param("id"))) {
        turn.state = "cancelled";
        daemon.cancelled.push(turn.promptId);
        emit(turn, "turn_cancelled", {});
      }
      return c.body(null, 204);
    })
    .post("/session/:id/shell", async (c) => {
      const { command } = await c.req.json<{ command: string }>();
      daemon.commands.push({ sessionId: c.req.param("id"), command });
      return c.json({ output: "It ran.\n", exitCode: 1, truncated: false, timedOut: false });
    })
    .post("/session/:id/attachments", async (c) => {
      const { name, data } = await c.req.json<Schemas["AttachedFile"]>();
      const path = `/workspace/${daemon.files.size + 1}-${name}`;
      daemon.files.set(path, Buffer.from(data, "base64"));
      return c.json({ path });
    })
    .get("/session/:id/attachments", (c) => {
      const name = c.req.query("path") ?? "";
      const data = daemon.files.get(name)?.toString("base64");
      if (data !== undefined) return c.json({ name, data });
      return c.json({ error: "It may not leave.", code: "file_not_shareable" }, 409);
    })
    .post("/session/:id/resume", (c) => c.json(attachment(c.req.param("id"))))
    .post("/session/:id/detach", (c) => c.body(null, 204))
    .post("/session/:id/prompt", async (c) => {
      const { promptId } = admit(c.req.param("id"), await c.req.json());
      return c.json({ promptId }, 202);
    })
    .get("/session/:id/turns/:promptId", (c) => {
      const turn = turns.find(({ promptId }) => promptId === c.req.param("promptId"));
      return c.json({ state: turn?.state ?? "running", resultText: turn?.reply });
    })
    .get("/session/:id/events", (c) => {
      const missed =
        events.get(c.req.param("id"))?.slice(Number(c.req.header("Last-Event-ID"))) ?? [];
      const frames = [...missed, { v: 1, type: "replay_complete", data: {} }];
      return c.text(frames.map((frame) => `data: ${JSON.stringify(frame)}\n\n`).join(""));
    })
    .post("/session/:id/permission/:requestId", async (c) => {
      const { id, requestId } = c.req.param();
      const turn = running().find(
        (each) => each.sessionId === id && each.ask?.requestId === requestId,
      );
      if (turn === undefined)
        return c.json({ error: "None waits.", code: "permission_not_found" }, 404);
      daemon.answers.push({
        requestId,
        outcome: (await c.req.json<Schemas["PermissionAnswer"]>()).outcome,
      });
      emit(turn, "permission_resolved", { requestId });
      finish(turn);
      return c.json({});
    });

  return daemon;
}
