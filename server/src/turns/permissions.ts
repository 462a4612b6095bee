import type { PermissionOutcome, PermissionRequest } from "../agents/agent.ts";
import { MAX_UPDATE_CHARACTERS, MAX_WAITING_PERMISSIONS } from "../limits.ts";
import { Refusal } from "../refusal.ts";
import type { Store } from "../store/store.ts";
import { boundedJson, cutText } from "./bounded-json.ts";
import { type LiveSessions, withdrawPermissions } from "./live-sessions.ts";
import { describeCall } from "./permission-details.ts";
import type { PermissionWaits } from "./permission-waits.ts";

const CANCELLED: PermissionOutcome = { outcome: "cancelled" };

export interface Permissions {
  /** Waits for a person, however long, unless the turn ends first. The daemon never says yes itself. */
  ask(sessionId: string, request: PermissionRequest): Promise<PermissionOutcome>;
  /** The agent gets the answer only once the transcript has it. */
  answer(sessionId: string, requestId: string, outcome: PermissionOutcome): void;
  /** ACP leaves open requests out of a cancel's reach, so the client has to answer them. */
  cancel(sessionId: string): void;
}

interface PermissionsOptions {
  store: Store;
  lives: LiveSessions;
  waits: PermissionWaits;
  newId: () => string;
}

export function createPermissions({ store, lives, waits, newId }: PermissionsOptions): Permissions {
  async function ask(sessionId: string, request: PermissionRequest): Promise<PermissionOutcome> {
    const live = lives.get(sessionId);
    if (live?.running === undefined) return CANCELLED;
    if (live.permissions.size >= MAX_WAITING_PERMISSIONS) return CANCELLED;
    const requestId = newId();
    const { toolCallId } = request.toolCall;
    const { call, shell } = live.running.noteToolCall(request.toolCall, "asked");
    const details = describeCall(call, shell, store.sessions.require(sessionId).cwd);
    const bounded = boundedJson(show(requestId, { ...request, toolCall: call }));
    if (bounded === undefined) return CANCELLED;
    // The details are what a person judges by, so a large file beside them takes none of their room.
    const shown = { ...JSON.parse(bounded), details: cutText(details, MAX_UPDATE_CHARACTERS) };
    const data = JSON.stringify(shown);

    const { promise, resolve } = Promise.withResolvers<PermissionOutcome>();
    const promptId = live.running.turn.id;
    live.permissions.set(requestId, { shown, promptId, toolCallId, answer: resolve });
    store.catalog.changed(sessionId);
    store.writeBehind.add(data.length, () =>
      store.transcript.appendJson(sessionId, "permission_request", data, promptId),
    );
    store.writeBehind.flush();
    waits.begin(live);
    return promise;
  }

  function answer(sessionId: string, requestId: string, outcome: PermissionOutcome): void {
    const live = lives.get(sessionId);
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
    store.writeBehind.commit(() =>
      store.transcript.append(
        sessionId,
        "permission_resolved",
        { requestId, outcome },
        waiting.promptId,
      ),
    );
    live.permissions.delete(requestId);
    live.running?.noteToolCall({ toolCallId: waiting.toolCallId }, "answered");
    store.catalog.changed(sessionId);
    waiting.answer(outcome);
  }

  function cancel(sessionId: string): void {
    const live = lives.get(sessionId);
    if (live === undefined) return;
    withdrawPermissions(live);
    store.catalog.changed(sessionId);
  }

  return { ask, answer, cancel };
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
