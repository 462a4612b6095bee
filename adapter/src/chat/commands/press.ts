import type { ButtonAction, Press, PressResult } from "../outbox/card.ts";
import type { StoredCard } from "../outbox/card-store.ts";
import { isCardOf } from "../permissions/permissions.ts";
import type { ChatState } from "../state/chat-state.ts";
import { inboxOf } from "../state/settings.ts";
import { runningMessage } from "../tasks/recipient.ts";
import type { Message } from "../turns/message.ts";
import { type CommandCall, withCause } from "./command-call.ts";
import { answerRequest } from "./decide.ts";

const CLOSED = { accepted: false, text: "This button no longer works." };
const NOT_YOURS = { accepted: false, text: "This button is for someone else." };

/** Stores a press as a message of the card's owner, so that it takes its turn among their commands. */
export function takePress(chat: ChatState, { value, senderId, thread }: Press): PressResult {
  const { context, conversations } = chat;
  const [cardId = "", pressed] = value.split(":");
  const card = conversations.outbox.cards.get(cardId);
  const choice = card?.choices.find(({ action }) => action === pressed);
  if (card === undefined || choice === undefined || !card.isOpen) return CLOSED;
  if (card.senderId !== senderId || card.room !== (thread ?? card.room)) return NOT_YOURS;
  if (choice.action !== "stop" && !chat.trust.mayApprove(senderId)) return NOT_YOURS;

  const message: Message = {
    ...{ id: `press:${context.newId()}`, sentAtMs: context.clock.now(), prompt: "" },
    ...{ thread: card.room, address: card.address, sender: { id: senderId, name: "" } },
  };
  const inbox = inboxOf(message);
  const isPressed = conversations.messages
    .unfinished(inbox)
    .some(({ stage }) => stage.state === "received" && stage.press?.cardId === cardId);
  if (isPressed) return CLOSED;
  context.database.transaction(() => {
    const press = { cardId, action: choice.action };
    conversations.admit({ message, thread: inbox, stage: { state: "received", press } });
    conversations.outbox.release(card.address);
  });
  return { accepted: true, text: [card.label, `You chose: ${choice.label}`].join(" ").trim() };
}

/** A press acts on its card's own request or turn, and on no later one. */
export async function runPress(
  call: CommandCall,
  { cardId, action }: { cardId: string; action: ButtonAction },
): Promise<void> {
  const { chat } = call;
  const card = chat.conversations.outbox.cards.get(cardId);
  if (!card?.isOpen) return call.answer("");
  if (action === "stop") return stopTurn(call, card);
  const request = chat.permissions.inThread(card.thread).find((each) => isCardOf(card, each));
  return request ? answerRequest(call, action, request) : call.answer("");
}

/** In the thread's line, so that no next turn can begin between the look and the request. */
function stopTurn(call: CommandCall, { thread, promptId, label }: StoredCard): Promise<void> {
  const { chat } = call;
  const { scheduler, threads, daemons } = chat.conversations;
  return scheduler.run(thread, async () => {
    const route = threads.route(thread);
    if (!route || !promptId || runningMessage(chat, thread)?.promptId !== promptId) {
      return call.answer("");
    }
    const answer = await daemons.cancel(route, promptId);
    if (answer.outcome === "ok") return call.answer("");
    call.answer(withCause(chat, "The turn could not be stopped.", answer.message), { label });
  });
}
