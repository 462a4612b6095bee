import { type DaemonLink, findDaemon } from "../../bindings/daemon-link.ts";
import type { Session } from "../../bindings/follower.ts";
import type { GitHubChannelParts } from "../channel-parts.ts";
import type { Delivery } from "../inbox/delivery-store.ts";
import { giveUp, keepUnclear, recordAdmission, recordVoid } from "./send.ts";

type OnGone = (session: Session) => void;

/** Finds out, from the session that it was meant for, whether a prompt with no clear answer landed. */
export async function settle(
  parts: GitHubChannelParts,
  delivery: Delivery,
  onGone: OnGone,
): Promise<void> {
  const daemon = findDaemon(parts.followers.daemons, delivery.daemonUrl);
  if (daemon === undefined) {
    return giveUp(parts, delivery, `${delivery.daemonUrl} is no longer one of our daemons.`);
  }
  if (parts.daemonWaits.forPrompts({ daemon, sessionId: delivery.sessionId })) {
    return keepUnclear(parts, delivery, "backpressure", "The daemon asked us to wait.");
  }
  const isDurable = await daemon.has("durable");
  if (isDurable === undefined) {
    return keepUnclear(parts, delivery, "backpressure", "The daemon does not answer.");
  }
  return (isDurable ? askDaemon : sendAgain)(parts, daemon, delivery, onGone);
}

async function askDaemon(
  parts: GitHubChannelParts,
  daemon: DaemonLink,
  delivery: Delivery,
  onGone: OnGone,
): Promise<void> {
  const answer = await daemon.settle(delivery.sessionId, delivery.key);
  if (answer.outcome !== "ok") {
    if (answer.outcome === "gone") {
      onGone({ daemon, sessionId: delivery.sessionId });
      return giveUp(parts, delivery, answer.message);
    }
    parts.daemonWaits.notePromptFailure({ daemon, sessionId: delivery.sessionId }, answer);
    return keepUnclear(parts, delivery, "backpressure", answer.message);
  }
  const { value } = answer;
  if (value.outcome === "voided") return recordVoid(parts, delivery);
  if (value.outcome === "admitted" && typeof value.promptId === "string") {
    return recordAdmission(parts, delivery, value.promptId);
  }
  return keepUnclear(parts, delivery, "backpressure", "The daemon's answer is malformed.");
}

/** Under `core`, even a clear refusal settles nothing: the first request may still be on its way. */
async function sendAgain(
  parts: GitHubChannelParts,
  daemon: DaemonLink,
  delivery: Delivery,
  onGone: OnGone,
): Promise<void> {
  const { sessionId, text, key, cwd } = delivery;
  const result = await daemon.deliverPrompt(sessionId, text, key, { cwd: cwd ?? undefined });
  if (result.outcome === "delivered") return recordAdmission(parts, delivery, result.promptId);
  if (result.outcome === "gone") {
    onGone({ daemon, sessionId });
    return giveUp(parts, delivery, result.message);
  }
  parts.daemonWaits.notePromptFailure({ daemon, sessionId }, result);
  keepUnclear(
    parts,
    delivery,
    result.outcome === "failed" ? "failure" : "backpressure",
    result.message,
  );
}
