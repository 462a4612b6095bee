import assert from "node:assert/strict";
import { DAY_MS } from "@homeward/base";
import { afterLabel, type Case, given } from "./case.ts";

export const FAULT_CASES: Case[] = [
  {
    name: "a kill after a message is stored, and another during its turn, lose and repeat nothing",
    needs: ["abilities"],
    run: async ({ ask, daemon, disk, killWhen, label, say, see, shown }, { people: [owner] }) => {
      daemon.scripts.push({ reply: "First.", keepsRunning: true });
      // The second write begins to give it to a task, so the first has been committed.
      const isStored = (): boolean => disk.writes.stored > 1;
      await killWhen("the message to be stored", isStored, () => say(owner, "one"));
      daemon.scripts.push({ reply: "Second." });
      await killWhen(
        "the prompt",
        () => daemon.prompts.length,
        async () => {},
      );
      daemon.finish();
      await see("First.");
      await ask(owner, "two");

      const replies = shown().map((message) => afterLabel(message, label(owner)));
      assert.deepEqual(replies, ["First.", "Second."]);
      assert.equal(daemon.prompts.length, 2);
    },
  },
  {
    name: "a kill before a posted reply is recorded does not post it again",
    needs: ["abilities"],
    run: async ({ daemon, killWhen, label, say, see, shown }, { people: [owner] }) => {
      daemon.scripts.push({ reply: "First." }, { reply: "Second." });
      await killWhen(
        "the reply",
        () => shown().length,
        () => say(owner, "one"),
      );
      await say(owner, "two");
      await see("Second.");

      const replies = shown().map((message) => afterLabel(message, label(owner)));
      assert.deepEqual(replies, ["First.", "Second."]);
    },
  },
  {
    name: "a message that could not be stored is not acknowledged, and runs when it comes again",
    needs: ["acknowledgement"],
    run: async ({ daemon, disk, restart, say, see, until }, { people: [owner] }) => {
      disk.isFull = true;
      await say(owner, "hello");
      await until("a try to store it", () => disk.writes.refused);
      disk.isFull = false;
      await restart();
      await see("Done.");
      assert.equal(daemon.prompts.length, 1);
    },
  },
  {
    name: "a redelivered message runs once, even after a restart",
    needs: ["redelivery"],
    run: async ({ ask, bench, daemon, restart, say, see }, { people: [owner] }) => {
      daemon.scripts.push({ reply: "First." }, { reply: "Second." });
      await ask(owner, "one");
      await restart();
      await given(bench.redeliver, "redeliver").call(bench);
      await say(owner, "number two");
      await see("Second.");

      assert.equal(daemon.prompts.length, 2);
      assert.match(daemon.prompts[1]?.text ?? "", /number two/);
    },
  },
  {
    name: "a dropped socket shows in the status, is dialled again, and carries the next message",
    needs: ["socket"],
    run: async ({ ask, bench, label, status, until }, { people: [owner] }) => {
      const is = (state: string) => async () => (await status()).connection?.state === state;
      await until("a connection", is("connected"));
      await given(bench.dropSocket, "dropSocket").call(bench);
      await until("the drop to show", is("dropped"), 0);
      assert.match((await status()).problems.join(), /connection is down/);

      await until("a new connection", is("connected"));
      assert.equal(afterLabel(await ask(owner, "hello"), label(owner)), "Done.");
      assert.deepEqual((await status()).problems, []);
    },
  },
  {
    name: "an expired token is renewed, and the reply that met it is sent once",
    needs: ["token"],
    run: async ({ ask, bench, daemon, label, shown }, { people: [owner] }) => {
      daemon.scripts.push({ reply: "First." }, { reply: "Second." });
      await ask(owner, "one");
      given(bench.expireToken, "expireToken").call(bench);
      await ask(owner, "two");

      const replies = shown().map((message) => afterLabel(message, label(owner)));
      assert.deepEqual(replies, ["First.", "Second."]);
    },
  },
  {
    name: "a send that was lost on its way is made again under its key",
    needs: ["dedupe"],
    run: async ({ ask, bench, label }, { people: [owner] }) => {
      given(bench.loseNextSend, "loseNextSend").call(bench);
      assert.equal(afterLabel(await ask(owner, "hello"), label(owner)), "Done.");
    },
  },
  {
    name: "what a shut window refuses is kept for a day, holds no other chat, and goes after the next message",
    needs: ["window", "direct chats"],
    run: async (scene, { people: [owner, other] }) => {
      const { ask, bench, daemon, pass, restart, say, see, shown, until } = scene;
      daemon.scripts.push({ reply: "Late.", keepsRunning: true }, { reply: "Other." });
      await say(owner, "take your time", "direct");
      await until("the prompt", () => daemon.prompts.length);
      given(bench.shutWindow, "shutWindow").call(bench);
      daemon.finish();
      await ask(other, "hello", "direct");
      // More tries than any other setback is given.
      for (let tries = 0; tries < 60; tries++) await pass(DAY_MS / 60);
      await restart();
      assert.deepEqual(shown().length, 1);

      await say(owner, "well?", "direct");
      await see("Done.");
      const replies = shown().map((message) => afterLabel(message, "[default]"));
      assert.deepEqual(replies, ["Other.", "Late.", "Done."]);
    },
  },
  {
    name: "doctor's check signs in, and takes no message from the running channel",
    needs: ["check"],
    run: async ({ check, say, see }, { people: [owner] }) => {
      await say(owner, "hello");
      assert.ok(await check());
      await see("Done.");
    },
  },
];
