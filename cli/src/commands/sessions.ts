import { existsSync } from "node:fs";
import { counted, DAY_MS, MINUTE_MS } from "@homeward/base";
import { type Schemas, unwrap } from "@homeward/sdk";
import { findNamed, SHORT_ID_LENGTH } from "../conversation/find-sessions.ts";
import { findDaemon } from "../home/find-daemon.ts";
import type { HomeOptions, JsonOptions } from "../options.ts";
import { print, printJson } from "../terminal/print.ts";
import { table } from "../terminal/table.ts";
import { NO_SESSIONS, prName, relativeTime } from "../terminal/words.ts";
import { UsageError } from "../usage-error.ts";

type Session = Schemas["Session"];

/** A worktree can hold a great many files. */
const DELETE_TIMEOUT_MS = 15 * MINUTE_MS;
const TITLE_LENGTH = 48;

export async function listSessions(options: HomeOptions & JsonOptions): Promise<void> {
  const sessions = await readSessions(options);
  if (options.json) printJson({ sessions });
  else if (sessions.length === 0) print(NO_SESSIONS);
  else printSessions(sessions);
}

export async function removeSessions(
  names: string[],
  options: HomeOptions & { force?: true },
): Promise<void> {
  const sessions = await readSessions(options);
  if (names.some((name) => name.trim() === "")) throw new UsageError("A session's name is empty.");
  const chosen = [...new Set(names.map((name) => findNamed(sessions, name)))];
  const working = chosen.find(({ pendingTurns }) => pendingTurns > 0);
  if (working !== undefined && !options.force) {
    throw new Error(
      `Session ${working.sessionId} has ${counted(working.pendingTurns, "pending turn")}, so nothing was deleted. Add --force to delete it all the same.`,
    );
  }
  const open = chosen.find(isInTerminal);
  if (open !== undefined && !options.force) {
    throw new Error(
      `Session ${open.sessionId} is open in a terminal, so nothing was deleted. Add --force to delete it all the same.`,
    );
  }
  for (const session of chosen) await remove(session, options);
}

export async function pruneSessions(
  options: HomeOptions & { days: number; dryRun?: true },
): Promise<void> {
  const idleSinceMs = Date.now() - options.days * DAY_MS;
  const done = (await readSessions(options)).filter((session) => isDone(session, idleSinceMs));
  if (done.length === 0) {
    print(
      `No session without an open pull request has been idle for ${counted(options.days, "day")}.`,
    );
  } else if (options.dryRun) {
    printSessions(done);
    print(`Without --dry-run, this deletes ${counted(done.length, "session")}.`);
  } else {
    for (const session of done) await remove(session, options);
  }
}

/** A pull request of unknown state counts as open. A channel keeps track of its own sessions. */
function isDone(session: Session, idleSinceMs: number): boolean {
  return (
    session.sourceType !== "channel" &&
    session.state !== "live" &&
    session.pendingTurns === 0 &&
    !isInTerminal(session) &&
    Date.parse(session.updatedAt) <= idleSinceMs &&
    session.prs.every(({ state }) => state === "merged" || state === "closed")
  );
}

function isInTerminal({ terminal }: Session): boolean {
  return terminal !== undefined && terminal.state !== "closed";
}

async function readSessions(options: HomeOptions): Promise<Session[]> {
  return (await unwrap(findDaemon(options).client.GET("/sessions"))).sessions;
}

async function remove(session: Session, options: HomeOptions): Promise<void> {
  const { sessionId, title, cwd } = session;
  const client = findDaemon(options).patientClient(DELETE_TIMEOUT_MS);
  await unwrap(client.POST("/sessions/delete", { body: { sessionIds: [sessionId] } }));
  print(`Deleted session ${sessionId}${title && ` (${title})`}.`);
  if (session.worktree !== undefined && existsSync(cwd))
    print(`Its worktree, ${cwd}, was kept. homeward status says why.`, "yellow");
}

function printSessions(sessions: Session[]): void {
  const rows = sessions.map((session) => [
    session.sessionId.slice(0, SHORT_ID_LENGTH),
    describeState(session),
    session.agent,
    relativeTime(session.updatedAt, Date.now()),
    session.prs
      .map((pr) => prName(pr) + ((pr.state ?? "open") === "open" ? "" : ` (${pr.state})`))
      .join(", "),
    [...session.title].slice(0, TITLE_LENGTH).join(""),
  ]);
  print(table([["ID", "STATE", "AGENT", "USED BY YOU", "FOLLOWS", "TITLE"], ...rows]).join("\n"));
}

function describeState(session: Session): string {
  if (session.permissions.length > 0) return "asks you";
  if (isInTerminal(session)) return "in a terminal";
  if (session.hold || session.busyReason) return "held";
  return session.pendingTurns > 0 ? "working" : session.state;
}
