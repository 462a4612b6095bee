import { type Schemas, unwrap } from "@homeward/sdk";
import { converse } from "../conversation/converse.ts";
import { findNamed, isPersonal } from "../conversation/find-sessions.ts";
import { sessionRemote } from "../conversation/session-remote.ts";
import {
  describeHold,
  describeParting,
  describePlace,
  describeWarning,
  getSessionAfterTurn,
} from "../conversation/session-summary.ts";
import { createTranscriptPrinter } from "../conversation/transcript-printer.ts";
import { findDaemon } from "../home/find-daemon.ts";
import type { HomeOptions } from "../options.ts";

type Session = Schemas["Session"];

const HINT = "Type a line to prompt it. /cancel stops the turn, and Ctrl-C leaves it running.";

export async function attach(
  name: string | undefined,
  options: HomeOptions & { full?: true },
): Promise<void> {
  const daemon = findDaemon(options);
  const { sessions } = await unwrap(daemon.client.GET("/sessions"));
  const session = name === undefined ? latestHere(sessions) : findNamed(sessions, name);
  const { sessionId } = session;

  const remote = sessionRemote(daemon.client, sessionId);
  const printer = createTranscriptPrinter(options);
  printer.note(describePlace(session));
  if (session.warning) printer.note(describeWarning(session.warning), "yellow");
  if (session.busyReason !== undefined) printer.note(session.busyReason, "yellow");
  if (session.hold !== undefined) printer.note(describeHold(session.hold), "yellow");
  try {
    await converse({ daemon, sessionId, remote, printer, hint: HINT });
    printer.note(describeParting(await getSessionAfterTurn(daemon.client, sessionId)));
  } finally {
    await remote.release();
  }
}

function latestHere(sessions: Session[]): Session {
  const here = process.cwd();
  const session = sessions
    .filter(isPersonal)
    .find((one) => [one.cwd, one.workspaceCwd].includes(here));
  if (session !== undefined) return session;
  throw new Error(
    `No session works in ${here}. Start one with homeward run, or name one by its id.`,
  );
}
