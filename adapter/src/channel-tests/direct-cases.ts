import assert from "node:assert/strict";
import { SECOND_MS } from "@homeward/base";
import { afterLabel, type Case, given } from "./case.ts";

/** A PNG's signature, and then bytes that no text encoding would leave whole. */
const IMAGE = Buffer.concat([
  Buffer.from("89504e470d0a1a0a", "hex"),
  Uint8Array.from({ length: 256 }, (_, byte) => byte),
]);

export const DIRECT_CASES: Case[] = [
  {
    name: "a followed pull request's replies come labelled, and can send no file",
    needs: ["abilities", "direct chats"],
    run: async ({ ask, bench, daemon, see }, { people: [owner] }) => {
      const sessionId = daemon.bind("https://github.com/acme/widgets/pull/9517");
      daemon.files.set("notes.txt", IMAGE);
      assert.match(await ask(owner, "/session follow 9517 pr", "direct"), /Task pr follows/);
      daemon.relay(sessionId, { reply: "Fixed the build. [FILE: notes.txt]" });
      afterLabel(await see("Fixed the build."), "[pr]");

      assert.equal(afterLabel(await ask(owner, "thanks", "direct"), "[pr]"), "Done.");
      assert.equal(daemon.prompts.at(-1)?.sessionId, sessionId);
      assert.deepEqual(bench.files?.() ?? [], []);
    },
  },
  {
    name: "what needs the user is told to allowedUsers in their direct chats",
    needs: ["notifications", "direct chats"],
    config: { notifies: true },
    run: async ({ ask, daemon, shown, until }, { people: [owner, other] }) => {
      for (const person of [owner, other]) await ask(person, "hello", "direct");
      daemon.needs.push({ kind: "login", key: "a", cause: "Signed out.", remedy: "Sign in." });
      const told = (): string[] => shown().filter((each) => each.includes("Signed out. Sign in."));
      await until("both to be told", () => told().length === 2, 10 * SECOND_MS);
    },
  },
  {
    name: "!command answers under its task's label, and the agent hears nothing of it",
    needs: ["abilities", "direct chats"],
    config: { shell: true },
    run: async ({ ask, daemon }, { people: [owner] }) => {
      const answer = afterLabel(await ask(owner, "!git status", "direct"), "[default]");
      assert.match(answer, /\$ git status\s+It ran\.[\s`]+Exit code 1\./);
      assert.deepEqual(daemon.commands, [{ sessionId: "session-1", command: "git status" }]);
      assert.deepEqual(daemon.prompts, []);
    },
  },
  {
    name: "an image reaches the agent's directory whole, and a stranger's does not",
    needs: ["media-in", "direct chats"],
    run: async ({ bench, daemon, see }, { people: [owner, , stranger] }) => {
      const sendImage = given(bench.sendImage, "sendImage").bind(bench);
      for (const person of [stranger, owner])
        await sendImage(person, { name: "a.png", bytes: IMAGE });
      await see("Done.");

      const [[path = "", bytes] = [], ...others] = daemon.files;
      assert.deepEqual([bytes, others], [IMAGE, []]);
      assert.match(path, /\.png$/);
      assert.ok(daemon.prompts[0]?.text.includes(path));
    },
  },
  {
    name: "markers send their files after the label, and one that may not be sent says why",
    needs: ["media-out", "direct chats"],
    run: async ({ bench, daemon, say, see, shown }, { people: [owner] }) => {
      daemon.files.set("chart.png", IMAGE).set("log.txt", Buffer.from("A log."));
      daemon.scripts.push({ reply: "[IMAGE: chart.png]\n[FILE: log.txt] [FILE: .env]" });
      await say(owner, "show me", "direct");
      await see("was not sent");

      const files = given(bench.files, "files").call(bench);
      assert.deepEqual(
        files.map((bytes) => Buffer.from(bytes)),
        [...daemon.files.values()],
      );
      assert.deepEqual(
        shown().map((message) => afterLabel(message, "[default]")),
        ["chart.png, log.txt, .env", ".env was not sent. It may not leave."],
      );
    },
  },
];
