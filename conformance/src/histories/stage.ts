import { randomBytes } from "node:crypto";
import type { Schemas } from "@homeward/sdk";
import type { Heard } from "../driver/agent-stand-in.ts";
import { type CaseContext, isWithin, type Profile } from "../harness/case.ts";
import { TimedOut } from "../harness/check.ts";
import type { EventStream } from "../steps/events.ts";
import { pendingTurnLimit } from "../steps/turns.ts";
import type { Rules, Session, Turn } from "./model.ts";

/** What a history has seen of a session, beside what the model knows. */
interface Seen {
  /** Turns whose final state has not been read yet start at this index. */
  turnsRead: number;
  lastDelivered?: Turn;
  row?: { updatedAt: string; sourceType: string | undefined };
  createdAt?: string | undefined;
  /** Open while the session has a client. It began at this index of the model's events. */
  listening?: { stream: EventStream; from: number; lastEnded: Turn | undefined } | undefined;
  /** Every permission request so far, and the turn and attempt that made the last. */
  requests: Schemas["PermissionRequest"][];
  askedBy?: string;
}

export interface TrackedSession extends Session {
  params: { id: string };
  seen: Seen;
}

/** One history in progress. Its sessions, repositories and texts are its own. */
export interface Stage {
  context: CaseContext;
  /** In each of its prompts and URLs. */
  name: string;
  rules: Rules;
  has(profile: Profile): boolean;
  sessions: TrackedSession[];
  /** The session of each prompt that was sent, admitted or not, by its tag. */
  senders: Map<string, TrackedSession>;
  hear(): Heard[];
  /** Whether the daemon runs the scripted agent, which can be told to ask for permission. */
  hasAcpAgent: boolean;
  permissionAnswers: (string | undefined)[];
  /** Each snapshot that came with an ETag, the latest last. */
  snapshots: Map<string, Schemas["PrBindings"]>;
  isCatalogBroken: boolean;
  tally: Tally;
}

export interface Tally {
  steps: number;
  kills: number;
  lostAnswers: number;
  brokenCatalogs: number;
}

export function setStage(context: CaseContext, tally: Tally): Stage {
  const has = (profile: Profile): boolean => isWithin(profile, context.profile);
  return {
    ...{ context, has, tally },
    name: randomBytes(6).toString("hex"),
    rules: { isDurable: has("durable"), maxPendingTurns: pendingTurnLimit(context) },
    sessions: [],
    senders: new Map(),
    hear: context.daemon().followAgent(),
    hasAcpAgent: false,
    permissionAnswers: [],
    snapshots: new Map(),
    isCatalogBroken: false,
  };
}

/** Waits until `look` has no complaint, and fails with its last one if that takes too long. */
export async function eventually(
  { context }: Stage,
  look: () => string | undefined | Promise<string | undefined>,
): Promise<void> {
  let complaint: string | undefined;
  try {
    await context.until("the daemon had caught up", async () => {
      complaint = await look();
      return complaint === undefined;
    });
  } catch (error) {
    throw error instanceof TimedOut ? new TimedOut(`${complaint} ${error.message}`) : error;
  }
}
