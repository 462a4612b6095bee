import type { PermissionRequestSchema } from "@homeward/openapi";
import type { z } from "zod";
import type { Core } from "../core.ts";
import { MAX_WAITING_PERMISSIONS } from "../limits.ts";
import type { PermissionOutcome, PermissionRequest } from "../ports.ts";
import { Refusal } from "../refusal.ts";
import { withdrawPermissions } from "../sessions/live-session.ts";
import { boundedJson } from "../transcript/bounded-json.ts";

export interface WaitingPermission {
  /** The request as clients see it. */
  shown: z.infer<typeof PermissionRequestSchema>;
  promptId: string;
  toolCallId: string;
  answer(outcome: PermissionOutcome): void;
}

const CANCELLED: PermissionOutcome = { outcome: "cancelled" };

/** Waits for a person, however long, unless the turn ends first. The daemon never says yes itself. */
export async function askPermission(
  core: Core,
  sessionId: string,
  request: PermissionRequest,
): Promise<PermissionOutcome> {
  const live = core.live.get(sessionId);
  if (live?.running === undefined) return CANCELLED;
  if (live.permissions.size >= MAX_WAITING_PERMISSIONS) return CANCELLED;
  const requestId = core.newId();
  const data = boundedJson(show(requestId, request));
  if (data === undefined) return CANCELLED;

  const { promise, resolve: answer } = Promise.withResolvers<PermissionOutcome>();
  const promptId = live.running.turn.id;
  const { toolCallId } = request.toolCall;
  live.permissions.set(requestId, { shown: JSON.parse(data), promptId, toolCallId, answer });
  live.running.noteToolCall(request.toolCall, "asked");
  core.catalog.changed(sessionId);
  core.writeBehind.add(data.length, () =>
    core.transcript.appendJson(sessionId, "permission_request", data, promptId),
  );
  core.writeBehind.flush();
  return promise;
}

/** The agent gets the answer only once the transcript has it. */
export function answerPermission(
  core: Core,
  sessionId: string,
  requestId: string,
  outcome: PermissionOutcome,
): void {
  const live = core.live.get(sessionId);
  const waiting = live?.permissions.get(requestId);
  if (live === undefined || waiting === undefined) {
    const message =
      "No such permission request is waiting. It was answered, or its turn has ended.";
    throw new Refusal("permission_not_found", message);
  }
  const offered = waiting.shown.options.map((option) => option.optionId);
  if (outcome.outcome === "selected" && !offered.includes(outcome.optionId)) {
    const message = `That option was not offered. The options are ${offered.join(", ")}.`;
    throw new Refusal("invalid_option_id", message);
  }
  core.writeBehind.commit(() =>
    core.transcript.append(
      sessionId,
      "permission_resolved",
      { requestId, outcome },
      waiting.promptId,
    ),
  );
  live.permissions.delete(requestId);
  live.running?.noteToolCall({ toolCallId: waiting.toolCallId }, "answered");
  core.catalog.changed(sessionId);
  waiting.answer(outcome);
}

/** ACP leaves open requests out of a cancel's reach, so the client has to answer them. */
export function cancelPermissions(core: Core, sessionId: string): void {
  const live = core.live.get(sessionId);
  if (live === undefined) return;
  withdrawPermissions(live);
  core.catalog.changed(sessionId);
}

/** ACP allows nulls and any `rawInput`. The contract does not. */
function show(requestId: string, { toolCall, options }: PermissionRequest): object {
  const { title, kind, rawInput } = toolCall;
  const isObject = typeof rawInput === "object" && rawInput !== null && !Array.isArray(rawInput);
  return {
    requestId,
    toolCall: {
      ...toolCall,
      title: title ?? undefined,
      kind: kind ?? undefined,
      rawInput: isObject || rawInput === undefined ? rawInput : { value: rawInput },
    },
    options,
  };
}
