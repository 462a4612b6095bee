import { SECOND_MS } from "@homeward/base";
import {
  closePermissionCard,
  DECISIONS,
  type Decision,
  isCardOf,
  outcomeOf,
} from "../permissions/permissions.ts";
import type { PendingPermission } from "../state/permission-store.ts";
import { ownerOf } from "../state/settings.ts";
import { type CommandCall, withCause } from "./command-call.ts";

/** Answers one of the sender's own requests. Another's id reads the same as an unknown one. */
export async function decide(
  call: CommandCall,
  decision: Decision,
  requestId: string | undefined,
): Promise<void> {
  const { chat, message } = call;
  const owned = chat.trust.mayApprove(message.sender.id)
    ? chat.permissions.ownedBy(ownerOf(message))
    : [];
  const [request, ...others] = owned.filter(
    (pending) => requestId === undefined || pending.requestId === requestId,
  );
  if (request === undefined) {
    return call.answer(`You have no ${requestId ? "such " : ""}permission request waiting here.`);
  }
  if (others.length > 0) {
    const lead = `Several requests are waiting. Send /${decision} with one of their ids:`;
    return call.answer(listRequests(lead, [request, ...others]));
  }
  // It was meant for an earlier request. Platforms date a message to the second.
  if (requestId === undefined && message.sentAtMs + SECOND_MS <= request.shownAtMs) {
    const lead = `This request came after you wrote. To answer it, send /${decision} with its id:`;
    return call.answer(listRequests(lead, [request]));
  }
  return answerRequest(call, decision, request);
}

/** In the thread's line, or its watcher could see the request go and call its card expired. */
export function answerRequest(
  call: CommandCall,
  decision: Decision,
  request: PendingPermission,
): Promise<void> {
  const { scheduler } = call.chat.conversations;
  return scheduler.run(request.thread, () => sendAnswer(call, decision, request));
}

async function sendAnswer(
  call: CommandCall,
  decision: Decision,
  request: PendingPermission,
): Promise<void> {
  const { chat } = call;
  const { label, requestId: id } = request;
  const outcome = outcomeOf(request, decision);
  if (outcome === undefined)
    return call.answer(`Request ${id} does not offer /${decision}.`, { label });
  const route = chat.conversations.threads.route(request.thread);
  const answer =
    route && (await chat.conversations.daemons.answerPermission(route, id, { outcome }));
  const settled = { label, change: () => chat.permissions.remove(request) };
  if (answer === undefined || (answer.outcome !== "ok" && answer.status === 404)) {
    return call.answer(`Request ${id} is no longer waiting.`, settled);
  }
  if (answer.outcome === "ok") {
    const { done, state } = DECISIONS[decision];
    const card = chat.conversations.outbox.cards.open().find((each) => isCardOf(each, request));
    return chat.context.database.transaction(() => {
      if (card) closePermissionCard(chat, card, state);
      call.answer(`${done}: ${id}`, settled);
    });
  }
  const retry = `Your answer to ${id} may not have arrived. Send it again.`;
  call.answer(withCause(chat, retry, answer.message), { label });
}

function listRequests(lead: string, requests: PendingPermission[]): string {
  const lines = requests.map(
    ({ taskName, requestId, title }) =>
      `- ${taskName ? `Task ${taskName} — ` : ""}${requestId}: ${title}`,
  );
  return [lead, ...lines].join("\n");
}
