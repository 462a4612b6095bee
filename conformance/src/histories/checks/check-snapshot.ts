import type { Schemas } from "@homeward/sdk";
import { type Answer, accepted } from "../../harness/answer.ts";
import { check, checkEqual } from "../../harness/check.ts";
import { isListed } from "../model.ts";
import { eventually, type Stage, type TrackedSession } from "../stage.ts";

/** A daemon may read a clock that ticks more coarsely than ours, or add a little to break a tie. */
export const CLOCK_TICK_MS = 10;
const MOST_AHEAD_MS = 2000;

type Snapshot = Schemas["PrBindings"];

/** Compares the snapshot with the model, as a plain request gets it and as a conditional one does. */
export async function checkSnapshot(stage: Stage): Promise<void> {
  const { context, sessions, snapshots } = stage;
  const atRest = sessions.filter(({ activity }) => activity.typedTurn === undefined);
  const [lastTag, lastBody] = [...snapshots].at(-1) ?? [];
  await eventually(stage, async () => {
    const snapshot = remember(stage, await context.send("listPrBindings"));
    compare(stage, snapshot);
    // A turn that the model has run already may be waiting for the catalog.
    if (stage.isCatalogBroken) return undefined;
    const idle = sessions.filter(({ queue }) => queue.length === 0);
    const busy = idle.find(({ id }) =>
      snapshot.bindings.some((row) => row.sessionId === id && row.busy),
    );
    return busy && `Session ${busy.name} is shown as busy, and has no turn.`;
  });
  for (const session of atRest) {
    if (session.bindings?.length && isListed(session) && !stage.isCatalogBroken)
      session.activity.mayHaveMoved = false;
  }

  if (lastTag === undefined || lastBody === undefined) return;
  const answer = await context.send("listPrBindings", { headers: { "if-none-match": lastTag } });
  if (answer.status !== 304) return compare(stage, remember(stage, answer));
  context.transcript.add({ about: "suite", text: "takes the snapshot of that ETag to hold still" });
  compare(stage, lastBody);
}

function remember({ snapshots }: Stage, answer: Answer<"listPrBindings">): Snapshot {
  const body = accepted(answer);
  const { etag } = answer.headers;
  if (typeof etag !== "string") return body;
  const gist = ({ bindings, partial }: Snapshot): string =>
    JSON.stringify([partial, bindings.toSorted((a, b) => a.sessionId.localeCompare(b.sessionId))]);
  const earlier = snapshots.get(etag);
  check(!earlier || gist(earlier) === gist(body), `Two different snapshots have the ETag ${etag}.`);
  snapshots.delete(etag);
  snapshots.set(etag, body);
  return body;
}

function compare(stage: Stage, { bindings, partial }: Snapshot): void {
  check(!partial || stage.isCatalogBroken, "The snapshot is partial, and the catalog is sound.");
  const rows = Map.groupBy(bindings, ({ sessionId }) => sessionId);
  for (const session of stage.sessions) {
    const [row, second] = rows.get(session.id) ?? [];
    rows.delete(session.id);
    check(!second, `The snapshot lists session ${session.name} twice.`);
    if (!isListed(session))
      check(!row, `The snapshot lists session ${session.name}, which ${whyUnlisted(session)}.`);
    else if (row) compareRow(stage, session, row);
    else {
      const what = session.bindings?.length ? "row" : "tombstone";
      check(
        partial,
        `A snapshot that claims to be complete lacks the ${what} of session ${session.name}.`,
      );
    }
  }
  const stranger = [...rows.values()]
    .flat()
    .find(({ prs }) => prs.some(({ url }) => url.includes(stage.name)));
  check(
    !stranger,
    `Session ${stranger?.sessionId} lists a pull request that was bound to another.`,
  );
}

function whyUnlisted({ bindings, presence }: TrackedSession): string {
  if (presence === "archived" || presence === "deleted") return `is ${presence}`;
  return bindings ? "is hidden" : "has never had a binding";
}

function compareRow(stage: Stage, session: TrackedSession, row: Schemas["PrBinding"]): void {
  const { name, activity, seen } = session;
  comparePrs(stage, session, row.prs, "The snapshot");
  if (row.prs.length === 0) return;
  checkEqual(row.workspaceCwd, session.cwd, `The workspaceCwd of session ${name}`);
  const { sourceType, updatedAt = "" } = row;
  check(session.sourceType || sourceType !== "channel", `Session ${name} is shown as a channel's.`);
  const expected = session.sourceType ?? (seen.row ?? row).sourceType;
  checkEqual(sourceType, expected, `The sourceType of session ${name}`);
  check(
    row.busy !== false || session.queue.length === 0,
    `Session ${name} has a turn running, and is shown as not busy.`,
  );

  checkTime(updatedAt, activity.fromMs, `The updatedAt of session ${name}`, "its last activity");
  const before = seen.row?.updatedAt ?? updatedAt;
  const movedMs = Date.parse(updatedAt) - Date.parse(before);
  check(
    movedMs === 0 || (movedMs > 0 && activity.mayHaveMoved),
    `The updatedAt of session ${name} went from ${before} to ${updatedAt}${movedMs > 0 ? " with no activity" : ""}.`,
  );
  seen.row = { updatedAt, sourceType };
}

/** For each list of a session's bindings: a row's, a bind's answer, and an event's. */
export function comparePrs(
  stage: Stage,
  session: TrackedSession,
  prs: Schemas["BoundPr"][],
  where: string,
): void {
  const { name, bindings = [] } = session;
  const listOf = (all: { number: number; url: string }[]): string[] => {
    const list = all.map(({ number, url }) => `${number} ${url}`);
    // Only the operation that binds says anything of their order.
    return stage.has("sessions") ? list : list.toSorted();
  };
  checkEqual(listOf(prs), listOf(bindings), `${where}'s list for session ${name}`);
  for (const binding of bindings) {
    const { state, boundAt } = prs.find(({ url }) => url === binding.url) ?? {};
    if (binding.state) checkEqual(state, binding.state, `The state of ${binding.url}`);
    if (boundAt)
      checkTime(boundAt, binding.boundFromMs, `The boundAt of ${binding.url}`, "its bind");
    if (where !== "The snapshot") continue;
    const shown = JSON.stringify({ state, boundAt });
    binding.shown ??= shown;
    check(
      shown === binding.shown,
      `${binding.url} went from ${binding.shown} to ${shown} with no bind.`,
    );
  }
}

function checkTime(time: string, fromMs: number, what: string, since: string): void {
  check(time.endsWith("Z"), `${what} should be a time in UTC with Z, and is "${time}".`);
  check(
    Date.parse(time) >= fromMs - CLOCK_TICK_MS,
    `${what} is ${time}, which is before ${since} at ${new Date(fromMs).toISOString()}.`,
  );
  check(
    Date.parse(time) <= Date.now() + MOST_AHEAD_MS,
    `${what} is ${time}, which is yet to come.`,
  );
}
