import { parsePrReference } from "@homeward/base";
import { type Schemas, unwrap } from "@homeward/sdk";
import { converse } from "../conversation/converse.ts";
import { findById, findFollowers } from "../conversation/find-sessions.ts";
import { sessionRemote } from "../conversation/session-remote.ts";
import { describeParting, describePlace, getSession } from "../conversation/session-summary.ts";
import { createTranscriptPrinter } from "../conversation/transcript-printer.ts";
import { findDaemon } from "../home/find-daemon.ts";
import type { HomeOptions } from "../program/options.ts";

type Session = Schemas["Session"];

/** Fewer digits than this are a PR's number, though an id may happen to begin with them. */
const SHORT_ID_LENGTH = 8;
const HINT = "Type a line to prompt it. /cancel stops the turn, and Ctrl-C leaves it running.";

export async function attach(name: string | undefined, options: HomeOptions): Promise<void> {
  const daemon = findDaemon(options);
  const { sessions } = await unwrap(daemon.client.GET("/sessions"));
  const session = name === undefined ? latestHere(sessions) : named(sessions, name);
  const { sessionId } = session;

  const remote = sessionRemote(daemon.client, sessionId);
  const printer = createTranscriptPrinter();
  printer.note(describePlace(session));
  if (session.busyReason !== undefined) printer.note(session.busyReason, "yellow");
  try {
    await converse({ daemon, sessionId, remote, printer, hint: HINT });
    printer.note(describeParting(await getSession(daemon.client, sessionId)));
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

function named(sessions: Session[], name: string): Session {
  const isPr = name.length < SHORT_ID_LENGTH && parsePrReference(name) !== undefined;
  const session =
    findFollowers(sessions.filter(isPersonal), name)[0]?.session ??
    (isPr ? undefined : findById(sessions, name));
  if (session !== undefined) return session;
  throw new Error(
    `No session has the id ${name} or follows that pull request. See homeward status.`,
  );
}

/** The sessions that a PR's events can go to. */
function isPersonal({ state, sourceType }: Session): boolean {
  return state !== "archived" && sourceType !== "channel";
}
