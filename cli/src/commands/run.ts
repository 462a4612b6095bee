import { randomUUID } from "node:crypto";
import { MINUTE_MS } from "@homeward/base";
import { DaemonError, type Schemas, unwrap } from "@homeward/sdk";
import { converse } from "../conversation/converse.ts";
import { sessionRemote } from "../conversation/session-remote.ts";
import {
  describeParting,
  describePlace,
  describeWarning,
  getSession,
  getSessionAfterTurn,
} from "../conversation/session-summary.ts";
import { createTranscriptPrinter } from "../conversation/transcript-printer.ts";
import { findOrStartDaemon } from "../home/start-daemon.ts";
import type { ConfigOptions } from "../options.ts";
import { UsageError } from "../usage-error.ts";

/** A large repository takes minutes to check out. */
const CREATE_TIMEOUT_MS = 15 * MINUTE_MS;
const WORKTREE_NAME = /^[a-z0-9][\w-]{0,63}$/i;
const ABOUT_LENGTH = 200;
/** With these, whatever an agent says is its error. */
const MODEL_FAULTS = ["usage_limit", "outage", "login"];
const HINT = "Ctrl-C leaves it running, and /cancel stops the turn.\n";

interface RunOptions extends ConfigOptions {
  agent?: string;
  model?: string;
  mode?: string;
  base?: string;
  worktree?: string | false;
}

export async function run(prompt: string, options: RunOptions): Promise<void> {
  if (prompt.trim() === "")
    throw new UsageError("The prompt is empty. Say what the agent should do.");
  if (options.worktree && !WORKTREE_NAME.test(options.worktree)) {
    throw new UsageError("A worktree's name is up to 64 letters, digits, hyphens and underscores.");
  }
  if (options.base !== undefined && options.worktree === false)
    throw new UsageError("--base is where a worktree starts, so it cannot go with --no-worktree.");
  const daemon = await findOrStartDaemon(options);
  const { client } = daemon;
  const idempotencyKey = randomUUID();
  const place = { cwd: process.cwd(), trust: true };
  const { agent, model, mode, base } = options;
  const about = prompt.trim().slice(0, ABOUT_LENGTH);
  const worktree = options.worktree === false ? undefined : { slug: options.worktree, about, base };
  const patient = daemon.patientClient(CREATE_TIMEOUT_MS);
  const { sessionId, clientId } = await unwrap(
    patient.POST("/session", {
      body: { ...place, sessionScope: "thread", agent, model, mode, worktree, idempotencyKey },
    }),
  );

  const remote = sessionRemote(client, sessionId, clientId);
  const printer = createTranscriptPrinter();
  async function discard(): Promise<void> {
    await unwrap(patient.POST("/sessions/delete", { body: { sessionIds: [sessionId] } }));
    await unwrap(client.POST("/sessions/abandon", { body: { idempotencyKey } }));
  }
  const signs = new Set<Sign | undefined>();
  const show = (event: Schemas["SessionEvent"]): void => {
    signs.add(signOf(event));
    printer.show(event);
  };
  try {
    const onlyTurn = await remote.prompt(prompt).catch(async (error: unknown) => {
      // With no answer, the turn may be running.
      if (error instanceof DaemonError && error.status !== undefined) await discard();
      throw error;
    });
    const session = await getSession(client, sessionId);
    printer.note(describePlace(session));
    if (session.warning) printer.note(describeWarning(session.warning), "yellow");
    if (worktree) printer.note("Changes that you have not committed are not in this worktree.");
    printer.skipPrompt(prompt);
    const ending = await converse({
      daemon,
      sessionId,
      remote,
      printer: { ...printer, show },
      hint: HINT,
      onlyTurn,
    });
    if (ending === "failed") process.exitCode = 1;
    const after = await getSessionAfterTurn(client, sessionId);
    if (!didNothing(signs) || after.pendingTurns > 0) return printer.note(describeParting(after));
    await discard();
    printer.note("\nThe agent had done nothing, so the session was not kept.");
  } finally {
    await remote.release();
  }
}

type Sign = "acted" | "spoke" | "failed" | "model failed";

function signOf({ type, data }: Schemas["SessionEvent"]): Sign | undefined {
  if (type === "permission_request") return "acted";
  if (type === "turn_error")
    return MODEL_FAULTS.includes(String(data.cause)) ? "model failed" : "failed";
  const update = (data.update ?? {}) as { sessionUpdate?: string; content?: { text?: string } };
  if (update.sessionUpdate?.startsWith("tool_call")) return "acted";
  return update.sessionUpdate === "agent_message_chunk" && update.content?.text?.trim()
    ? "spoke"
    : undefined;
}

function didNothing(signs: Set<Sign | undefined>): boolean {
  if (signs.has("acted")) return false;
  return signs.has("model failed") || (signs.has("failed") && !signs.has("spoke"));
}
