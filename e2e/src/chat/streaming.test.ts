import { readNews } from "@homeward/adapter/platforms.fixture";
import { expect, test } from "vitest";
import { telegramWorld } from "./telegram-world.fixture.ts";

const say = (text: string) => ({ kind: "reply", text }) as const;
const hold = (gate: string) => ({ kind: "hold", gate }) as const;

test("a chat that watches a message being written, or catches up on it, reads each word once", async () => {
  const story = await telegramWorld();
  const { world, agent, daemon } = story;
  const { baseUrl, token, send } = world.daemon;
  const daemons = { optionsFor: () => ({ baseUrl, token, fetch: send }) };
  agent.on("count", say("1 "), say("2 "), hold("a"), say("3 "), say("4 "), hold("b"), say("5"));
  await story.say("count");
  const sessionId = story.sessionOf("count");

  async function readAfter(lastEventId: number) {
    const { value } = await readNews(daemons, { sessionId }, { sessionId, lastEventId });
    return { id: value.watch.lastEventId, texts: value.writing.map(({ text }) => text) };
  }
  const first = await readAfter(0);
  agent.release("a");
  await world.poll();
  // Another event ends the message, as far as it has come.
  const body = { pr: { number: 1, url: "https://forge.invalid/a/b/pulls/1" } };
  await daemon.PATCH("/session/{id}/metadata", { params: { path: { id: sessionId } }, body });

  expect(first.texts).toEqual(["1 ", "2 "]);
  expect((await readAfter(first.id)).texts).toEqual(["3 4 "]);
  expect((await readAfter(0)).texts).toEqual(["1 2 3 4 "]);
  agent.release("b");
  expect(await story.hear()).toEqual([expect.stringMatching(/^(\[.*\] )?1 2 3 4 5$/)]);
});
