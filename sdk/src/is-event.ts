import type { Schemas } from "./client.ts";
import { isRecord } from "./is-record.ts";

type KnownEvent = Schemas["KnownSessionEvent"];
type EventOf<Type> = Extract<KnownEvent, { type: Type }>;
type Check = (value: unknown) => boolean;

/** A check for each field that the contract requires. The compiler holds this to the contract. */
type Checks<Data> = {
  [Name in keyof Data as object extends Pick<Data, Name> ? never : Name]: Check;
};

const isText: Check = (value) => typeof value === "string";

const REQUIRED: { [Type in KnownEvent["type"]]: Checks<EventOf<Type>["data"]> } = {
  session_update: { update: (update) => isRecord(update) && isText(update.sessionUpdate) },
  turn_complete: { stopReason: isText },
  permission_request: { requestId: isText, toolCall: isRecord, options: Array.isArray },
  permission_resolved: { requestId: isText, outcome: isRecord },
  session_metadata_updated: { prs: Array.isArray },
  replay_complete: {},
  turn_admitted: { text: isText, relayed: (relayed) => typeof relayed === "boolean" },
  turn_started: { attempt: Number.isInteger },
  turn_error: { message: isText },
  turn_cancelled: { reason: isText },
  session_closed: { reason: isText },
  transcript_cut: {},
};

/**
 * Whether the event is of this type, and so has that type's `data`. One that lacks a field which its
 * type requires, as another daemon's might, is not.
 */
export function isEvent<Type extends KnownEvent["type"]>(
  event: Schemas["SessionEvent"],
  type: Type,
): event is EventOf<Type> {
  const { data } = event;
  if (event.type !== type || !isRecord(data)) return false;
  return Object.entries<Check>(REQUIRED[type] ?? {}).every(([name, fits]) => fits(data[name]));
}
