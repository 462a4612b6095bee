import { randomUUID } from "node:crypto";
import { type Answer, answered, matches } from "../../harness/answer.ts";
import { check, checkEqual } from "../../harness/check.ts";
import type { Call } from "../../harness/client.ts";
import { asClient } from "../../steps/session.ts";
import { REVERSIBLE_REFUSALS } from "../../steps/sleep.ts";
import { advance, refusalsOf, releaseClient } from "../model.ts";
import type { Stage, TrackedSession } from "../stage.ts";
import type { ClientChoice } from "../step.ts";

/** The header that names such a client, and whether that client is attached to the session. */
export function chooseClient(
  { sessions }: Stage,
  session: TrackedSession,
  choice: ClientChoice | undefined,
): { call: Pick<Call, "params" | "headers">; isWrong: boolean } {
  const others = sessions.flatMap((other) => (other === session ? [] : other.clients));
  const unattached = (ids: string[]): string =>
    ids.findLast((id) => !session.clients.includes(id)) ?? randomUUID();
  const ids = {
    attached: session.clients[0],
    released: unattached(session.released),
    foreign: unattached(others),
  };
  const call = { params: session.params, ...asClient(choice && ids[choice]) };
  return { call, isWrong: choice === "released" || choice === "foreign" };
}

/** Whether one more session can be live, without a wait for one that has a client or a turn. */
export function hasRoom({ sessions, context }: Stage): boolean {
  const live = sessions.filter(({ presence }) => presence === "live");
  return live.length < (context.daemon().driver.maxLiveSessions ?? Number.POSITIVE_INFINITY);
}

export function resumeRefusals({ presence }: TrackedSession): string[] {
  if (presence === "deleted") return ["404 session_not_found"];
  return presence === "archived" ? ["409 session_archived"] : [];
}

export async function resume(
  stage: Stage,
  session: TrackedSession,
  cwd?: "none" | "wrong",
): Promise<void> {
  const refusals = [
    ...resumeRefusals(session),
    ...(cwd === "wrong" ? ["400 workspace_mismatch", "404 workspace_not_found"] : []),
  ];
  if (refusals.length === 0 && session.presence !== "live" && !hasRoom(stage)) return;
  const body = {
    cwd: { none: undefined, wrong: `/${stage.name}`, own: session.cwd }[cwd ?? "own"],
  };
  const answer = await stage.context.until(
    `a resume of session ${session.name} was decided`,
    async () => {
      const answer = await stage.context.send("restoreSession", { params: session.params, body });
      const mayWait = refusals.length === 0 && session.presence !== "live";
      return !(mayWait && matches(answer, REVERSIBLE_REFUSALS)) && answer;
    },
  );
  answered(answer, ...(refusals.length > 0 ? refusals : ["200"]));
  if (answer.status === 200) attach(session, answer);
}

export function attach(session: TrackedSession, { body }: Answer<"restoreSession">): void {
  const { sessionId, workspaceCwd, clientId, attached, createdAt, hasActivePrompt } = body;
  const { name, presence, seen } = session;
  check(
    !session.clients.includes(clientId),
    `Two clients of session ${name} have the id ${clientId}.`,
  );
  session.clients.push(clientId);
  session.presence = "live";
  checkEqual(
    [sessionId, workspaceCwd],
    [session.id, session.cwd],
    "The resumed session and workspace",
  );
  if (attached !== undefined && presence !== "closing") {
    checkEqual(attached, presence === "live", `For the ${presence} session ${name}, attached`);
  }
  check(
    hasActivePrompt !== false || session.queue.length === 0,
    `Session ${name} has a turn running, and no active prompt.`,
  );
  seen.createdAt ??= createdAt;
  checkEqual(createdAt ?? seen.createdAt, seen.createdAt, `The createdAt of session ${name}`);
}

export async function detach(
  stage: Stage,
  session: TrackedSession,
  client?: "released" | "foreign" | "none",
): Promise<void> {
  // The newest, where other requests name the oldest.
  const own = session.clients.at(-1);
  const { call } =
    client === undefined
      ? { call: { params: session.params, ...asClient(own) } }
      : chooseClient(stage, session, client === "none" ? undefined : client);
  const answer = await stage.context.send("detachSession", call);
  if (client !== undefined || own === undefined) {
    const namesNone = call.headers?.["x-qwen-client-id"] === undefined;
    return answered(answer, "204", ...refusalsOf(session, true), ...(namesNone ? ["400"] : []));
  }
  answered(answer, "204");
  releaseClient(session, own);
  advance(session);
}
