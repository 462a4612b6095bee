import { createHash } from "node:crypto";
import type { Failure } from "@homeward/sdk";
import type { CoreParts } from "../core.ts";
import { type HeldClient, type SessionAddress, setbackOf } from "./daemons.ts";
import type { StoredMessage } from "./message-store.ts";
import type { Route } from "./thread-store.ts";

/** Takes a queued message one step towards a turn: a session, a client, and then the prompt. */
export async function startTurn(core: CoreParts, stored: StoredMessage): Promise<void> {
  const { context, daemons, messages, threads } = core;
  // A write comes first, so that a full disk cannot start a session on every try.
  messages.save({ ...stored, reason: "Its session is starting." }, context.clock.now());
  const known = threads.route(stored.thread);
  const session = stored.stage.state === "sending" ? stored.stage.session : known;
  const woken = await (session ? daemons.resume(session) : daemons.create());
  if (woken.outcome === "gone" && session) return leaveSession(core, stored, session, woken);
  if (woken.outcome !== "ok") return core.endings.setBack(stored, setbackOf(woken));

  const route = known ?? newRoute(core, stored.thread, stored.message.sender.id, woken.value);
  const { sessionId, cwd, daemon } = woken.value;
  const sending: StoredMessage = {
    ...stored,
    stage: { state: "sending", session: { sessionId, cwd, daemon } },
  };
  context.database.transaction(() => {
    if (known === undefined) threads.save(route);
    threads.hold(stored.thread, woken.value);
    messages.save(sending, context.clock.now());
  });

  const result = await daemons.prompt(route, promptText(core, stored, route), keyOf(core, stored));
  if (result.outcome === "delivered") return markRunning(core, stored, route, result.promptId);
  // An earlier send that was unclear stays so, however clear this refusal is.
  const after = result.mayHaveLanded ? sending : stored;
  if (result.outcome === "gone") return leaveSession(core, after, route, result);
  core.endings.setBack(after, setbackOf(result));
}

export function newRoute(
  { settings }: CoreParts,
  thread: string,
  startedBy: string,
  { sessionId, cwd }: HeldClient,
): Route {
  return { thread, sessionId, cwd, startedBy, prompted: false, configuredCwd: settings.cwd };
}

/** The session is gone. The message may move to a new one only if it certainly never landed. */
async function leaveSession(
  core: CoreParts,
  stored: StoredMessage,
  session: SessionAddress,
  gone: Failure,
): Promise<void> {
  const { context, daemons, endings, messages, threads } = core;
  if (stored.stage.state === "sending") {
    const settled = await daemons.settle(session, keyOf(core, stored));
    if (settled.outcome === "unavailable") return endings.setBack(stored, setbackOf(settled));
    if (settled.outcome === "ok" && settled.value.outcome === "admitted") {
      return markRunning(core, stored, session, settled.value.promptId);
    }
    if (settled.outcome !== "ok" || settled.value.outcome !== "voided") {
      return endings.die(stored, `It may have reached a session that is now gone: ${gone.message}`);
    }
  }
  const route = threads.route(stored.thread);
  const advice = route?.prompted && core.hooks.adviceOnLostSession(stored.thread);
  if (advice) return endings.die(stored, `Its session is gone: ${gone.message} ${advice}`);
  const queued: StoredMessage = { ...stored, stage: { state: "queued" } };
  context.database.transaction(() => {
    threads.remove(stored.thread);
    // A daemon that loses each session as soon as it is made must not be asked for ever.
    if (route?.prompted) messages.save(queued, context.clock.now());
    else endings.setBack(queued, { ...setbackOf(gone), retryAfterMs: 0 });
  });
}

function markRunning(
  { context, messages, threads }: CoreParts,
  { message, thread, label }: StoredMessage,
  { sessionId, cwd, daemon }: SessionAddress,
  promptId: string,
): void {
  const stage = { state: "running", session: { sessionId, cwd, daemon }, promptId } as const;
  context.database.transaction(() => {
    const route = threads.route(thread);
    if (route) threads.save({ ...route, prompted: true });
    messages.save({ message, thread, label, stage }, context.clock.now());
  });
}

function promptText({ settings }: CoreParts, { message }: StoredMessage, route: Route): string {
  const introduces = settings.instructions && !route.prompted;
  return introduces ? `${settings.instructions}\n\n${message.prompt}` : message.prompt;
}

/** Hashed, because a message's id may be longer than a key can be. */
function keyOf({ settings }: CoreParts, { message }: StoredMessage): string {
  const identity = JSON.stringify([settings.channel, message.id]);
  return `channel:${createHash("sha256").update(identity).digest("hex")}`;
}
