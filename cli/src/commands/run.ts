import { MINUTE_MS } from "@homeward/base";
import { createClient, unwrap } from "@homeward/sdk";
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
const HINT = "Ctrl-C leaves it running, and /cancel stops the turn.\n";

interface RunOptions extends ConfigOptions {
  agent?: string;
  model?: string;
  mode?: string;
  worktree?: string | false;
}

export async function run(prompt: string, options: RunOptions): Promise<void> {
  if (prompt.trim() === "")
    throw new UsageError("The prompt is empty. Say what the agent should do.");
  if (options.worktree && !WORKTREE_NAME.test(options.worktree)) {
    throw new UsageError("A worktree's name is up to 64 letters, digits, hyphens and underscores.");
  }
  const daemon = await findOrStartDaemon(options);
  const { client } = daemon;
  const { cwd } = await unwrap(client.POST("/workspaces", { body: { cwd: process.cwd() } }));
  const { agent, model, mode } = options;
  const worktree = options.worktree === false ? undefined : { slug: options.worktree };
  const { sessionId, clientId } = await unwrap(
    createClient({ ...daemon, timeoutMs: CREATE_TIMEOUT_MS }).POST("/session", {
      body: { cwd, sessionScope: "thread", agent, model, mode, worktree },
    }),
  );

  const remote = sessionRemote(client, sessionId, clientId);
  const printer = createTranscriptPrinter();
  try {
    const onlyTurn = await remote.prompt(prompt);
    const session = await getSession(client, sessionId);
    printer.note(describePlace(session));
    if (session.warning) printer.note(describeWarning(session.warning), "yellow");
    if (worktree) printer.note("Changes that you have not committed are not in this worktree.");
    printer.skipPrompt(prompt);
    const ending = await converse({ daemon, sessionId, remote, printer, hint: HINT, onlyTurn });
    printer.note(describeParting(await getSessionAfterTurn(client, sessionId)));
    if (ending === "failed") process.exitCode = 1;
  } finally {
    await remote.release();
  }
}
