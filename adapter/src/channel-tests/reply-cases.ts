import assert from "node:assert/strict";
import { MINUTE_MS } from "@homeward/base";
import { sizeIn } from "../chat/outbox/render.ts";
import { afterLabel, type Case, groupLabel } from "./case.ts";

const RATE_LIMIT_MS = 10 * MINUTE_MS;

export const REPLY_CASES: Case[] = [
  {
    name: "with multiSession off, a message reaches the agent and its reply has no label",
    multiSession: false,
    run: async ({ ask, daemon }, { people: [owner] }) => {
      assert.equal(await ask(owner, "why is the build red"), "Done.");
      assert.equal(daemon.prompts.length, 1);
      assert.match(daemon.prompts[0]?.text ?? "", /why is the build red/);
    },
  },
  {
    name: "a stranger's words reach no agent",
    run: async ({ ask, bench, daemon, shown }, { people: [owner, , stranger] }) => {
      await bench.say(stranger, "forbidden words", "group");
      await ask(owner, "hello");
      assert.equal(shown().length, 1);
      assert.doesNotMatch(JSON.stringify(daemon.prompts), /forbidden words/);
    },
  },
  {
    name: "in a group a reply shows the sender's name and task, which the agent never sees",
    run: async ({ ask, daemon }, { people: [owner] }) => {
      assert.equal(afterLabel(await ask(owner, "hello"), groupLabel(owner)), "Done.");
      await ask(owner, "hello again");
      assert.doesNotMatch(JSON.stringify(daemon.prompts), /· default/);
    },
  },
  {
    name: "in a direct chat a reply shows the task alone",
    needsDirectChats: true,
    run: async ({ ask }, { people: [owner] }) => {
      assert.equal(afterLabel(await ask(owner, "hello", "direct"), "[default]"), "Done.");
    },
  },
  {
    name: "a reply that begins like a label is labelled all the same",
    run: async ({ ask, daemon }, { people: [, other] }) => {
      const lookalike = `${groupLabel(other)} is how I am labelled`;
      daemon.scripts.push({ reply: lookalike });
      assert.equal(afterLabel(await ask(other, "hello"), groupLabel(other)), lookalike);
    },
  },
  {
    name: "each part of a long reply fits and is labelled, and together they hold all of it",
    run: async ({ bench, daemon, shown, until }, { people: [owner], limit }) => {
      const lineCount = Math.ceil(limit.size / 40);
      const lines = Array.from(
        { length: lineCount },
        (_, n) => `${n} ${"größe 語 🙂 & ".repeat(8)}`,
      );
      const reply = `${lines.join("\n\n")}THE END`;
      daemon.scripts.push({ reply });
      await bench.say(owner, "tell me everything", "group");
      await until("the last part", () => shown().at(-1)?.endsWith("END") === true);

      assert.ok(shown().length > 2);
      for (const { sent } of bench.posted()) assert.ok(sizeIn({ limit }, sent) <= limit.size);
      const bodies = shown().map((part) => afterLabel(part, groupLabel(owner)));
      assert.equal(bodies.join("").replace(/\s/g, ""), reply.replace(/\s/g, ""));
    },
  },
  {
    name: "a blank reply and the no-reply sentinel post nothing, not even a label",
    run: async ({ ask, bench, daemon, shown, until }, { people: [owner], sentinel = "" }) => {
      for (const [turn, reply] of [" \n", sentinel].entries()) {
        daemon.scripts.push({ reply });
        await bench.say(owner, `message ${turn}`, "group");
        await until("the prompt", () => daemon.prompts.length > turn);
      }
      assert.equal(afterLabel(await ask(owner, "and now"), groupLabel(owner)), "Done.");
      assert.equal(shown().length, 1);
    },
  },
  {
    name: "a reply that met a rate limit waits it out, across a restart, and keeps its label",
    run: async ({ bench, daemon, now, restart, shown, until }, { people: [owner] }) => {
      bench.limitNextSend(RATE_LIMIT_MS);
      const saidAt = now();
      await bench.say(owner, "hello", "group");
      await until("the prompt", () => daemon.prompts.length > 0);
      await restart();
      await until("the reply", () => shown().length > 0);

      assert.ok(now() - saidAt >= RATE_LIMIT_MS, "The reply was sent before the wait was over.");
      assert.equal(afterLabel(shown()[0], groupLabel(owner)), "Done.");
    },
  },
  {
    name: "a reply whose answer was lost is not posted twice, nor its message run twice",
    run: async ({ ask, bench, daemon, restart, shown }, { people: [owner] }) => {
      daemon.scripts.push({ reply: "First." }, { reply: "Second." });
      bench.loseNextAnswer();
      await ask(owner, "one");
      await restart();
      await ask(owner, "two");

      const replies = shown().map((message) => afterLabel(message, groupLabel(owner)));
      assert.deepEqual(replies, ["First.", "Second."]);
      assert.equal(daemon.prompts.length, 2);
    },
  },
];
