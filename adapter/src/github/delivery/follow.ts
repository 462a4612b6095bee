import type { Schemas } from "@homeward/sdk";
import { findDaemon } from "../../bindings/daemon-link.ts";
import { type Answer, errorOf } from "../../core/daemon-requests.ts";
import type { GitHubChannelParts } from "../channel-parts.ts";
import type { RunningDelivery } from "../inbox/delivery-store.ts";
import { conclude, type Outcome } from "./outcomes.ts";

/** Asks how each admitted prompt's turn has ended. A 202 does not mean that the agent dealt with it. */
export async function followTurns(parts: GitHubChannelParts): Promise<void> {
  const { inbox } = parts;
  const unreachable = new Set<string>();
  for (const delivery of inbox.deliveries.running()) {
    if (unreachable.has(delivery.daemonUrl)) continue;
    const outcome = await askTurn(parts, delivery);
    if (outcome === "unreachable") unreachable.add(delivery.daemonUrl);
    if (typeof outcome === "string") continue;
    inbox.transaction(() => {
      conclude(parts, inbox.events.ofDelivery(delivery.id), {
        ...outcome,
        sessionId: delivery.sessionId,
      });
      inbox.deliveries.end(delivery.id);
    });
  }
}

type Finding = Outcome | "pending" | "unreachable";

async function askTurn(parts: GitHubChannelParts, delivery: RunningDelivery): Promise<Finding> {
  const { sessionId, promptId } = delivery;
  const daemon = findDaemon(parts.followers.daemons, delivery.daemonUrl);
  if (daemon === undefined) return { reason: "unconfirmed" };
  if (parts.daemonWaits.forPrompts({ daemon, sessionId })) return "pending";
  const reportsTurns = await daemon.has("session_turn_status");
  if (reportsTurns === undefined) return "unreachable";
  if (!reportsTurns) return { reason: "admitted" };
  const answer = await daemon.turn(sessionId, promptId);
  if (answer.outcome !== "ok") parts.daemonWaits.notePromptFailure({ daemon, sessionId }, answer);
  return judgeTurn(answer);
}

function judgeTurn(answer: Answer<Schemas["Turn"]>): Finding {
  if (answer.outcome !== "ok") {
    if (answer.outcome === "gone") return { reason: "unconfirmed" };
    return answer.status === undefined ? "unreachable" : "pending";
  }
  const { state, started } = answer.value;
  const detail = errorOf(answer.value);
  switch (state) {
    case "completed":
      return { reason: "turn_ended" };
    case "failed":
    case "error":
      return { reason: "turn_failed", detail };
    case "cancelled":
      if (started === undefined) return { reason: "unconfirmed", detail };
      return { reason: started ? "turn_ended" : "turn_cancelled", detail };
    default:
      return "pending";
  }
}
