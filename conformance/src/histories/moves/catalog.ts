import { isEvent } from "@homeward/sdk";
import { MOST_BINDINGS } from "../../contract/limits.ts";
import { accepted, answered } from "../../harness/answer.ts";
import { check, checkEqual, Missing } from "../../harness/check.ts";
import * as arranged from "../../steps/bindings.ts";
import { openSession } from "../../steps/session.ts";
import { comparePrs } from "../checks/check-snapshot.ts";
import * as model from "../model.ts";
import type { Stage, TrackedSession } from "../stage.ts";
import type { Step } from "../step.ts";
import { chooseClient } from "./clients.ts";
import { prompt } from "./prompts.ts";

/** A session gets a turn at once, since a daemon may forget one that has had none. */
export async function create(
  stage: Stage,
  name: string,
  sourceType: string | undefined,
): Promise<TrackedSession> {
  const createdMs = Date.now();
  const { id, cwd, params, clients } = await openSession(stage.context, sourceType);
  check(
    !stage.sessions.some((other) => other.id === id),
    `A new session got the id ${id} of an earlier one.`,
  );
  checkEqual(cwd, stage.context.daemon().workspace, "The new session's workspaceCwd");
  const fields = model.newSession({ name, id, cwd, sourceType, clients }, createdMs);
  const session = { ...fields, params, seen: { turnsRead: 0, requests: [] } };
  stage.sessions.push(session);
  stage.context.transcript.add({ about: "suite", text: `calls the session ${id} "${name}"` });
  await prompt(stage, session, { relay: "relayed" });
  return session;
}

/** The repositories differ in their name, their owner or their host, and share their numbers. */
function prOf({ name }: Stage, number: number, repository = 0): arranged.Pr {
  const pr = arranged.pr(
    number,
    [`${name}/widgets`, `${name}/gears`, `${name}-fork/widgets`][repository % 3],
  );
  return repository === 3 ? { number, url: pr.url.replace("//", "//git.") } : pr;
}

export async function bind(
  stage: Stage,
  session: TrackedSession,
  step: Omit<Extract<Step, { do: "bind" }>, "do" | "session">,
): Promise<void> {
  const { context } = stage;
  const pr = { ...prOf(stage, step.pr, step.repository), state: step.state };
  const atMs = Date.now();
  if (!stage.has("sessions")) {
    // Under core, nothing says what becomes of an eleventh binding, or of one to a dormant session.
    if (session.presence !== "live" || session.bindings?.length === MOST_BINDINGS) return;
    await arranged.bind(context, session, pr);
    return model.bind(session, pr, atMs);
  }

  const { call, isWrong } = chooseClient(stage, session, step.client);
  const mustRefuse = isWrong || session.presence === "deleted";
  const stream = session.seen.listening?.stream;
  const answer = await context.send("bindPr", { ...call, body: { pr } });
  answered(answer, ...(mustRefuse ? [] : ["200"]), ...model.refusalsOf(session, isWrong));
  if (answer.status !== 200) return;
  const isNews = session.bindings?.at(-1)?.url !== pr.url;
  model.bind(session, pr, atMs);
  checkEqual(answer.body.sessionId, session.id, "The bind's sessionId");
  comparePrs(stage, session, answer.body.prs, "The bind");
  if (!stream || !isNews) return;
  const { data } = await context.until(`session ${session.name} streamed its new bindings`, () => {
    stream.check();
    const last = stream.events.findLast((event) => isEvent(event, "session_metadata_updated"));
    return (
      last?.data.prs.at(-1)?.url === pr.url &&
      last.data.prs.length === answer.body.prs.length &&
      last
    );
  });
  comparePrs(stage, session, data.prs, "The event");
}

/** Unbinds the oldest, or all. A daemon with no way to do so is not shown by snapshot.tombstone. */
export async function unbind(stage: Stage, session: TrackedSession, all: boolean): Promise<void> {
  if (session.presence !== "live") return;
  for (const binding of session.bindings?.slice(0, all ? undefined : 1) ?? []) {
    if (!(await ifPossible(arranged.unbind(stage.context, session, binding)))) return;
    session.bindings = session.bindings?.filter((other) => other !== binding);
    session.activity.mayHaveMoved = true;
  }
}

export async function close(stage: Stage, session: TrackedSession): Promise<void> {
  const { params, presence } = session;
  const answer = await stage.context.send("closeSession", { params });
  answered(answer, ...(presence === "deleted" ? [] : ["204"]), ...model.refusalsOf(session, false));
  if (presence === "live" || presence === "closing") model.close(session, "dormant");
}

const BATCHES = {
  archive: {
    operation: "archiveSessions",
    changed: "archived",
    same: "alreadyArchived",
    to: "archived",
  },
  unarchive: {
    operation: "unarchiveSessions",
    changed: "unarchived",
    same: "alreadyActive",
    to: "dormant",
  },
  delete: { operation: "deleteSessions", changed: "removed", same: "notFound", to: "deleted" },
} as const;

export async function changeMany(
  stage: Stage,
  kind: keyof typeof BATCHES,
  sessions: TrackedSession[],
  unknownIds = 0,
): Promise<void> {
  const { operation, changed, same, to } = BATCHES[kind];
  const isChanged = ({ presence }: TrackedSession): boolean =>
    presence !== "deleted" &&
    (kind === "delete" || (presence === "archived") === (kind === "unarchive"));
  if (!stage.has("sessions")) {
    for (const session of sessions.filter(isChanged)) {
      // A driver's command need not cancel turns, as the operation does.
      if (session.queue.length > 0 || !(await ifPossible(arranged.archive(stage.context, session))))
        return;
      model.close(session, to);
    }
    return;
  }

  const unknown = Array.from({ length: unknownIds }, () => crypto.randomUUID());
  const sessionIds = [...unknown, ...sessions.map(({ id }) => id)];
  const result: Record<string, unknown[]> = accepted(
    await stage.context.send(operation, { body: { sessionIds } }),
  );
  const expected: Record<string, string[]> = {
    [changed]: [],
    [same]: [],
    notFound: unknown,
    errors: [],
  };
  for (const session of sessions) {
    const list = isChanged(session) ? changed : session.presence === "deleted" ? "notFound" : same;
    expected[list]?.push(session.id);
    if (list === changed) model.close(session, to);
  }
  for (const [list, ids] of Object.entries(expected))
    checkEqual(result[list]?.toSorted(), ids.toSorted(), `The list ${list}`);
}

async function ifPossible(work: Promise<unknown>): Promise<boolean> {
  try {
    await work;
    return true;
  } catch (error) {
    if (error instanceof Missing) return false;
    throw error;
  }
}
