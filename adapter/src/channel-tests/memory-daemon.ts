import type { Schemas } from "@homeward/sdk";
import { Hono } from "hono";

/** What the agent does with a prompt: it may ask a permission first, and then it replies. */
export interface Script {
  reply: string;
  ask?: Schemas["PermissionRequest"];
}

/** As much of a daemon as a channel's tests need, with an agent that follows a script. */
export interface MemoryDaemon {
  fetch(request: Request): Promise<Response>;
  /** The scripts of the next turns. With none left, the agent replies "Done." */
  scripts: Script[];
  prompts: { sessionId: string; text: string }[];
  answers: { requestId: string; outcome: unknown }[];
}

interface Turn extends Script {
  promptId: string;
  sessionId: string;
  key: string | undefined;
  isOver: boolean;
}

export function createMemoryDaemon(): MemoryDaemon {
  const daemon: MemoryDaemon = {
    fetch: async (request) => app.fetch(request),
    scripts: [],
    prompts: [],
    answers: [],
  };
  const events = new Map<string, Schemas["SessionEvent"][]>();
  const turns: Turn[] = [];

  function emit({ sessionId, promptId }: Turn, type: string, data: Record<string, unknown>): void {
    const log = events.get(sessionId) ?? [];
    log.push({ id: log.length + 1, v: 1, type, promptId, data });
  }

  function finish(turn: Turn): void {
    turn.isOver = true;
    emit(turn, "turn_complete", { stopReason: "end_turn" });
  }

  function admit(
    sessionId: string,
    { prompt, idempotencyKey: key }: Schemas["PromptRequest"],
  ): Turn {
    const known = turns.find((turn) => turn.sessionId === sessionId && turn.key === key);
    if (known) return known;
    const script = daemon.scripts.shift() ?? { reply: "Done." };
    const turn = { ...script, sessionId, key, promptId: `turn-${turns.length + 1}`, isOver: false };
    turns.push(turn);
    daemon.prompts.push({ sessionId, text: prompt.map(({ text }) => text).join("") });
    if (turn.ask) emit(turn, "permission_request", turn.ask);
    else finish(turn);
    return turn;
  }

  function attachment(sessionId: string): Schemas["Attachment"] {
    return { sessionId, workspaceCwd: "/workspace", clientId: crypto.randomUUID() };
  }

  const app = new Hono()
    .get("/capabilities", (c) => c.json({ v: 1, features: ["pr_bindings", "session_turn_status"] }))
    .get("/sessions/pr-bindings", (c) => c.json({ bindings: [], partial: false }))
    .post("/session", (c) => {
      const sessionId = `session-${events.size + 1}`;
      events.set(sessionId, []);
      return c.json(attachment(sessionId));
    })
    .post("/session/:id/resume", (c) => c.json(attachment(c.req.param("id"))))
    .post("/session/:id/detach", (c) => c.body(null, 204))
    .post("/session/:id/prompt", async (c) => {
      const { promptId } = admit(c.req.param("id"), await c.req.json());
      return c.json({ promptId }, 202);
    })
    .get("/session/:id/turns/:promptId", (c) => {
      const turn = turns.find(({ promptId }) => promptId === c.req.param("promptId"));
      return c.json(
        turn?.isOver ? { state: "completed", resultText: turn.reply } : { state: "running" },
      );
    })
    .get("/session/:id/events", (c) => {
      const missed =
        events.get(c.req.param("id"))?.slice(Number(c.req.header("Last-Event-ID"))) ?? [];
      const frames = [...missed, { v: 1, type: "replay_complete", data: {} }];
      return c.text(frames.map((frame) => `data: ${JSON.stringify(frame)}\n\n`).join(""));
    })
    .post("/session/:id/permission/:requestId", async (c) => {
      const { id, requestId } = c.req.param();
      const turn = turns.find((each) => each.sessionId === id && each.ask?.requestId === requestId);
      if (!turn || turn.isOver)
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
