import assert from "node:assert/strict";
import { MINUTE_MS, SECOND_MS } from "@homeward/base";
import { sizeIn } from "../chat/outbox/render.ts";
import { afterLabel, type Case } from "./case.ts";

/** Longer than a forge's poll. For a chat, shorter than any reply window. */
const RATE_LIMIT_MS = { forge: 10 * MINUTE_MS, chat: 90 * SECOND_MS };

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
    run: async ({ ask, daemon, say, shown }, { people: [owner, , stranger] }) => {
      await say(stranger, "forbidden words");
      await ask(owner, "hello");
      assert.equal(shown().length, 1);
      assert.doesNotMatch(JSON.stringify(daemon.prompts), /forbidden words/);
    },
  },
  {
    name: "in a group a reply shows the sender's name and task, which the agent never sees",
    needs: ["groups"],
    run: async ({ ask, daemon, label }, { people: [owner] }) => {
      assert.equal(afterLabel(await ask(owner, "hello"), label(owner)), "Done.");
      await ask(owner, "hello again");
      assert.doesNotMatch(JSON.stringify(daemon.prompts), /· default/);
    },
  },
  {
    name: "in a direct chat a reply shows the task alone",
    needs: ["direct chats"],
    run: async ({ ask }, { people: [owner] }) => {
      assert.equal(afterLabel(await ask(owner, "hello", "direct"), "[default]"), "Done.");
    },
  },
  {
    name: "a reply that begins like a label is labelled all the same",
    run: async ({ ask, daemon, label }, { people: [, other] }) => {
      const lookalike = `${label(other)} is how I am labelled`;
      daemon.scripts.push({ reply: lookalike });
      assert.equal(afterLabel(await ask(other, "hello"), label(other)), lookalike);
    },
  },
  {
    name: "each part of a long reply fits and is labelled, and together they hold all of it",
    run: async ({ bench, daemon, label, say, shown, until }, { people: [owner], limit }) => {
      const lineCount = Math.ceil(limit.size / 40);
      const lines = Array.from(
        { length: lineCount },
        (_, n) => `${n} ${"größe 語 🙂 & ".repeat(8)}`,
      );
      const reply = `${lines.join("\n\n")}THE END`;
      daemon.scripts.push({ reply });
      await say(owner, "tell me everything");
      await until("the last part", () => shown().at(-1)?.endsWith("END") === true);

      assert.ok(shown().length > 2);
      for (const { sent } of bench.posted()) assert.ok(sizeIn({ limit }, sent) <= limit.size);
      const bodies = shown().map((part) => afterLabel(part, label(owner)));
      assert.equal(bodies.join("").replace(/\s/g, ""), reply.replace(/\s/g, ""));
    },
  },
  {
    name: "in a group the first part of a reply mentions the sender, and no other does",
    needs: ["mention", "groups"],
    run: async ({ bench, daemon, label, say, see }, { people: [owner], limit }) => {
      daemon.scripts.push({ reply: `${"word ".repeat(limit.size / 4)}FIN` });
      await say(owner, "hello");
      await see("FIN");

      const [first, ...rest] = bench.posted();
      assert.equal(first?.mention, owner.id);
      afterLabel(first?.shown.trim(), label(owner));
      assert.deepEqual(
        rest.map(({ mention }) => mention),
        [undefined],
      );
    },
  },
  {
    name: "a blank reply and the no-reply sentinel post nothing, not even a label",
    run: async ({ ask, daemon, label, say, shown, until }, { people: [owner], sentinel = "" }) => {
      for (const [turn, reply] of [" \n", sentinel].entries()) {
        daemon.scripts.push({ reply });
        await say(owner, `message ${turn}`);
        await until("the prompt", () => daemon.prompts.length > turn);
      }
      assert.equal(afterLabel(await ask(owner, "and now"), label(owner)), "Done.");
      assert.equal(shown().length, 1);
    },
  },
  {
    name: "a reply that met a rate limit waits it out, across a restart, and keeps its label",
    run: async (
      { bench, daemon, label, now, restart, say, shown, until },
      { people: [owner], can },
    ) => {
      const limitMs = can ? RATE_LIMIT_MS.chat : RATE_LIMIT_MS.forge;
      bench.limitNextSend(limitMs);
      const saidAt = now();
      await say(owner, "hello");
      await until("the prompt", () => daemon.prompts.length > 0);
      await restart();
      await until("the reply", () => shown().length > 0, limitMs / 10);

      assert.ok(now() - saidAt >= limitMs, "The reply was sent before the wait was over.");
      assert.equal(afterLabel(shown()[0], label(owner)), "Done.");
    },
  },
  {
    name: "a reply whose answer was lost is not posted twice, nor its message run twice",
    run: async ({ ask, bench, daemon, label, restart, shown }, { people: [owner] }) => {
      daemon.scripts.push({ reply: "First." }, { reply: "Second." });
      bench.loseNextAnswer();
      await ask(owner, "one");
      await restart();
      await ask(owner, "two");

      const replies = shown().map((message) => afterLabel(message, label(owner)));
      assert.deepEqual(replies, ["First.", "Second."]);
      assert.equal(daemon.prompts.length, 2);
    },
  },
];
