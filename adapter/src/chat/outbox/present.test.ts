import { expect, test } from "vitest";
import { ASKS_TO_PUSH } from "../../channel-tests/case.ts";
import { memoryChat, owner } from "../memory-platform.fixture.ts";
import type { Cards } from "./card.ts";
import type { SendResult } from "./part.ts";

/** A turn is streaming into a card that the platform shows, though its answer was lost. */
async function streamUnanswered(dedupesForMs?: number) {
  const showing = new Map<string, string>();
  const refOf = (id: string) => (dedupesForMs ? `message-of-${id}` : id);
  const cards: Cards = {
    hasButtons: true,
    streamEveryMs: 0,
    async post({ id, state, text }): Promise<SendResult> {
      if (dedupesForMs && showing.has(refOf(id))) return { outcome: "sent", ref: refOf(id) };
      showing.set(`${refOf(id)}${showing.has(id) ? " again" : ""}`, `${state}: ${text}`);
      return { outcome: "unclear", reason: "Reset." };
    },
    async update({ state, text }, ref): Promise<SendResult> {
      if (!showing.has(ref)) return { outcome: "refused", reason: "No such card." };
      showing.set(ref, `${state}: ${text}`);
      return { outcome: "sent" };
    },
  };
  const chat = await memoryChat({}, { cards, dedupesForMs });
  chat.daemon.scripts.push({ reply: "Done.", keepsRunning: true });
  await chat.say(owner, "hello");
  await chat.until("the prompt", () => chat.daemon.prompts.length);
  chat.daemon.write("Do");
  await chat.until("the card", () => showing.size);
  return { ...chat, cardsShown: () => [...showing.values()] };
}

const ENDED = "completed: [default] (Continued below.)";

test.each([
  ["by our id", undefined],
  ["by a repeat of its key", 60_000],
])("a card whose post was unclear is found %s, and ended after a restart", async (_, dedupes) => {
  const { cardsShown, daemon, restart, see, shown } = await streamUnanswered(dedupes);
  await restart();
  daemon.finish();
  await see("Done.");
  expect([cardsShown(), shown()]).toEqual([[ENDED], ["[default] Done."]]);
});

test("a kill while such a card is being ended does not lose the reply", async () => {
  const { cardsShown, daemon, killWhen, see, shown } = await streamUnanswered();
  const hasEnded = () => cardsShown().includes(ENDED);
  await killWhen("the card to end", hasEnded, async () => daemon.finish());
  await see("Done.");
  expect(shown()).toEqual(["[default] Done."]);
});

test("once its chat has moved, a card is not updated by its old ref", async () => {
  const refs: string[] = [];
  const cards: Cards = {
    hasButtons: true,
    post: async () => ({ outcome: "sent", ref: String(refs.push("posted")) }),
    update: async (_, ref) => ({ outcome: "sent", ref: String(refs.push(ref)) }),
  };
  const { daemon, host, receive, see, until } = await memoryChat({}, { cards });
  daemon.scripts.push(ASKS_TO_PUSH);
  receive(owner, "push it", { thread: "group" });
  await until("the card", () => refs.length);
  host().moveChat({ from: "group", to: "super", fromAddress: "group", toAddress: "super" });
  receive(owner, "/approve req-123", { thread: "super" });
  await see("Pushed.");
  expect(refs).not.toContain("1");
});

test("a card that follows its chat to a new id can be pressed there", async () => {
  const buttons: string[] = [];
  const cards: Cards = {
    hasButtons: true,
    async post({ address, buttons: [allow] }) {
      if (address === "super") return { outcome: "sent", ref: String(buttons.push(allow!.value)) };
      host().moveChat({ from: "group", to: "super", fromAddress: "group", toAddress: "super" });
      return { outcome: "deferred", reason: "The group has moved." };
    },
  };
  const { daemon, host, receive, see, until } = await memoryChat({}, { cards });
  daemon.scripts.push(ASKS_TO_PUSH);
  receive(owner, "push it", { thread: "group" });
  await until("the card", () => buttons.length);
  const press = { value: buttons[0]!, senderId: owner.id, thread: "super" };
  expect(host().press(press)).toMatchObject({ accepted: true });
  await see("Pushed.");
});
