// Requests that would do something to a real session, if they were not refused. The model stays as
// it is, so whatever one of them changes shows in a later comparison.

import { answered, type OperationId } from "../../harness/answer.ts";
import type { Call } from "../../harness/client.ts";
import { pr } from "../../steps/bindings.ts";
import { refusalsOf } from "../model.ts";
import type { Stage, TrackedSession } from "../stage.ts";
import { KEYS, type RequestName, type Step } from "../step.ts";
import { chooseClient } from "./clients.ts";
import { draft } from "./prompts.ts";

interface Request {
  operation: OperationId;
  sound?: Call;
  malformed?: Call;
}

function requestFor(stage: Stage, session: TrackedSession, name: RequestName): Request {
  const withBody = (operation: OperationId, body: object, damage: object): Request => ({
    operation,
    sound: { body },
    malformed: { body: { ...body, ...damage } },
  });
  const batch = (operation: OperationId): Request =>
    withBody(operation, { sessionIds: [session.id] }, { sessionIds: [session.id, 7] });
  switch (name) {
    case "snapshot":
      return { operation: "listPrBindings" };
    case "prompt": {
      const { body, tag } = draft(stage, session, {});
      const prompt = [{ type: "text", text: tag }, { type: "text" }];
      return withBody("promptSession", { ...body, idempotencyKey: KEYS[0] }, { prompt });
    }
    case "resume":
      return withBody("restoreSession", { cwd: session.cwd }, { cwd: 7 });
    case "detach":
      return { operation: "detachSession", sound: chooseClient(stage, session, "attached").call };
    case "create":
      return withBody(
        "createSession",
        { cwd: session.cwd, sessionScope: "thread" },
        { sessionScope: "other" },
      );
    case "bind":
      return withBody(
        "bindPr",
        { pr: pr(9, `${stage.name}/refused`) },
        { pr: { ...pr(9, `${stage.name}/refused`), state: "draft" } },
      );
    case "close":
      return { operation: "closeSession" };
    case "archive":
      return batch("archiveSessions");
    case "unarchive":
      return batch("unarchiveSessions");
    case "delete":
      return batch("deleteSessions");
    case "turn":
      return { operation: "getTurn" };
    case "events":
      return {
        operation: "streamSessionEvents",
        malformed: { headers: { "last-event-id": "soon" } },
      };
    case "settle":
      return withBody(
        "settlePrompt",
        { idempotencyKey: KEYS[0] },
        { idempotencyKey: `${KEYS[5]}x` },
      );
  }
}

/** A stream that a daemon wrongly opens is not read to its end. */
async function sendRefused(
  stage: Stage,
  session: TrackedSession,
  operation: OperationId,
  call: Call,
  outcomes: string[],
): Promise<void> {
  const params = {
    ...session.params,
    promptId: session.turns[0]?.admission.promptId ?? stage.name,
  };
  const closing = new AbortController();
  const signal = operation === "streamSessionEvents" ? closing.signal : undefined;
  const answer = await stage.context.send(operation, { ...call, params, signal });
  if (answer.text === undefined) answer.response.on("error", () => {});
  closing.abort();
  answered(answer, ...outcomes);
}

export function intrude(
  stage: Stage,
  session: TrackedSession,
  { request, how }: Extract<Step, { do: "intrude" }>,
): Promise<void> {
  const { token, relayCredential } = stage.context.daemon();
  const { operation, sound } = requestFor(stage, session, request);
  const forged = {
    "no-token": { authorization: undefined },
    "short-token": { authorization: `Bearer ${token.slice(0, -1)}` },
    "long-token": { authorization: `Bearer ${token}0` },
    "relay-credential": { authorization: `Bearer ${relayCredential}` },
    host: { host: "localhost.conformance.invalid" },
    origin: { origin: "http://127.0.0.1.conformance.invalid" },
  }[how];
  const call = { ...sound, headers: { ...sound?.headers, ...forged } };
  return sendRefused(stage, session, operation, call, ["authorization" in forged ? "401" : "403"]);
}

export async function malform(
  stage: Stage,
  session: TrackedSession,
  request: RequestName,
): Promise<void> {
  const { operation, malformed } = requestFor(stage, session, request);
  if (!malformed) return;
  const archived = session.presence === "archived" ? ["409 session_archived"] : [];
  await sendRefused(stage, session, operation, malformed, [
    "400",
    ...refusalsOf(session, false),
    ...archived,
  ]);
}
