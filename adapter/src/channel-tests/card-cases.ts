import assert from "node:assert/strict";
import { sizeIn } from "../chat/outbox/render.ts";
import type { Person } from "./bench.ts";
import { ASKS_TO_PUSH, afterLabel, type Case, given } from "./case.ts";
import type { Scene } from "./scene.ts";

/** Waits for the button, and returns its value. */
async function button({ bench, until }: Scene, action: string): Promise<string> {
  const find = (): string | undefined =>
    bench
      .posted()
      .flatMap(({ buttons = [] }) => buttons)
      .findLast((value) => value.endsWith(`:${action}`));
  await until(`a button to ${action}`, find);
  return find() ?? "";
}

async function press({ bench }: Scene, person: Person, value: string): Promise<void> {
  await given(bench.press, "press").call(bench, person, value);
}

function isSettled({ bench }: Scene): boolean {
  return bench.posted().every(({ buttons = [], isStreaming }) => !isStreaming && !buttons.length);
}

export const CARD_CASES: Case[] = [
  {
    name: "a permission's buttons work for its owner alone, after a restart, and for no later request",
    needs: ["buttons"],
    run: async (scene, { people: [owner, other] }) => {
      const { ask, daemon, label, restart, say, see, shown, until } = scene;
      daemon.scripts.push(ASKS_TO_PUSH, ASKS_TO_PUSH);
      await say(owner, "push it");
      const first = await button(scene, "approve");
      for (const message of shown()) afterLabel(message, label(owner));
      await restart();
      await press(scene, other, first.replace(":approve", ":deny"));
      await press(scene, owner, first);
      await see("Pushed.");

      // The agent uses the same id again.
      await ask(owner, "push again");
      await until("a new card", async () => (await button(scene, "approve")) !== first);
      await press(scene, owner, first);
      await press(scene, owner, await button(scene, "deny"));
      await see("Denied: req-123");
      const chosen = daemon.answers.map(({ outcome }) => outcome);
      const options = ["once", "no"].map((optionId) => ({ outcome: "selected", optionId }));
      assert.deepEqual(chosen, options);
    },
  },
  {
    name: "a permission's card says how the request ended, keeps its label and loses its buttons",
    needs: ["buttons", "card-updates"],
    run: async (scene, { people: [owner] }) => {
      const { daemon, label, say, see, until } = scene;
      daemon.scripts.push(ASKS_TO_PUSH, ASKS_TO_PUSH);
      await say(owner, "push it");
      await button(scene, "approve");
      await say(owner, "/approve req-123");
      afterLabel(await see("Approved: Push"), label(owner));

      await say(owner, "push again");
      await button(scene, "approve");
      daemon.finish();
      afterLabel(await see("No longer waiting: Push"), label(owner));
      await until("the buttons to go", () => isSettled(scene));
    },
  },
  {
    name: "a streamed reply grows in one labelled card, which becomes its first part after a restart",
    needs: ["streaming"],
    run: async (scene, { people: [owner], limit }) => {
      const { bench, daemon, label, restart, say, see, shown, until } = scene;
      const rest = "word ".repeat(limit.size / 4);
      daemon.scripts.push({ reply: `In the end ${rest}FIN`, keepsRunning: true });
      await say(owner, "hello");
      await until("the prompt", () => daemon.prompts.length);
      daemon.write("So far");
      afterLabel(await see("So far"), label(owner));
      daemon.write(` and further ${rest}`);
      afterLabel(await see("So far and further"), label(owner));
      assert.equal(shown().length, 1);
      assert.ok(sizeIn({ limit }, bench.posted()[0]?.sent ?? "") <= limit.size);

      await restart();
      daemon.finish();
      await see("FIN");
      const bodies = shown().map((part) => afterLabel(part, label(owner)));
      assert.equal(bodies.join("").replace(/\s/g, ""), `Intheend${rest.replace(/\s/g, "")}FIN`);
      assert.ok(isSettled(scene));
    },
  },
  {
    name: "a streamed card does not hang when its turn ends silent, or its task is cleared",
    needs: ["streaming"],
    run: async (scene, { people: [owner] }) => {
      const { daemon, say, see, shown, until } = scene;
      const endings = [async () => daemon.finish(), () => say(owner, "/clear")];
      for (const [turn, end] of endings.entries()) {
        daemon.scripts.push({ reply: "", keepsRunning: true });
        await say(owner, `message ${turn}`);
        await until("the prompt", () => daemon.prompts.length > turn);
        daemon.write("Thinking");
        await see("Thinking");
        await end();
        const hasEnded = (): boolean => isSettled(scene) && !shown().join().includes("Thinking");
        await until("the card to end", hasEnded);
      }
    },
  },
  {
    name: "Stop ends its owner's turn, and the card says so under its label",
    needs: ["streaming", "stop"],
    run: async (scene, { people: [owner, other] }) => {
      const { ask, daemon, label, say, see, until } = scene;
      daemon.scripts.push({ reply: "Never.", keepsRunning: true });
      await say(owner, "hello");
      await until("the prompt", () => daemon.prompts.length);
      daemon.write("So far");
      const stop = await button(scene, "stop");
      await press(scene, other, stop);
      await ask(other, "/sessions");
      assert.deepEqual(daemon.cancelled, []);

      await press(scene, owner, stop);
      afterLabel(await see("was cancelled"), label(owner));
      assert.deepEqual(daemon.cancelled, ["turn-1"]);
      assert.ok(isSettled(scene));
    },
  },
];
