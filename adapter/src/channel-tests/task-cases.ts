import assert from "node:assert/strict";
import { afterLabel, type Case, groupLabel } from "./case.ts";
import type { Script } from "./memory-daemon.ts";

const ASKS_TO_PUSH: Script = {
  reply: "Pushed.",
  ask: {
    requestId: "req-123",
    details: "git push \\\n  --force",
    toolCall: { title: "Push <b>*all*</b> & more", rawInput: { token: "raw-secret" } },
    options: [
      { optionId: "once", name: "Allow", kind: "allow_once" },
      { optionId: "no", name: "Reject", kind: "reject_once" },
    ],
  },
};

export const TASK_CASES: Case[] = [
  {
    name: "each task has its own session and label, and both outlast a restart",
    run: async ({ ask, daemon, restart }, { people: [owner] }) => {
      await ask(owner, "/session new fix_a");
      afterLabel(await ask(owner, "one"), groupLabel(owner, "fix_a"));
      await ask(owner, "/session new review");
      afterLabel(await ask(owner, "two"), groupLabel(owner, "review"));
      await restart();
      assert.equal(await ask(owner, "/session use fix_a"), "Selected task fix_a.");
      afterLabel(await ask(owner, "three"), groupLabel(owner, "fix_a"));

      const [one, two, three] = daemon.prompts.map(({ sessionId }) => sessionId);
      assert.notEqual(one, two);
      assert.equal(one, three);
    },
  },
  {
    name: "two people in one group may use one task name, and share nothing",
    run: async ({ ask, daemon }, { people: [owner, other] }) => {
      afterLabel(await ask(owner, "mine"), groupLabel(owner));
      afterLabel(await ask(other, "and mine"), groupLabel(other));
      assert.notEqual(daemon.prompts[0]?.sessionId, daemon.prompts[1]?.sessionId);
    },
  },
  {
    name: "a permission request shows its label, its id and what is offered, and its command unless in public",
    run: async ({ ask, daemon }, { people: [owner] }) => {
      daemon.scripts.push(ASKS_TO_PUSH);
      const request = afterLabel(await ask(owner, "push it"), groupLabel(owner));
      const isPublic = (await ask(owner, "/session follow 1 pr")).includes("public channel");
      for (const part of ["Push <b>*all*</b> & more", "git push", "--force"]) {
        const fault = `${JSON.stringify(request)} ${isPublic ? "shows" : "lacks"} "${part}".`;
        assert.equal(request.includes(part), !isPublic, fault);
      }
      for (const part of ["/approve req-123", "/deny req-123"]) {
        assert.ok(request.includes(part), `${JSON.stringify(request)} lacks "${part}".`);
      }
      assert.doesNotMatch(request, /approve-always|raw-secret/);
    },
  },
  {
    name: "only its owner can answer a permission request",
    run: async ({ ask, daemon, shown, until }, { people: [owner, other] }) => {
      daemon.scripts.push(ASKS_TO_PUSH);
      await ask(owner, "push it");
      assert.match(await ask(other, "/approve req-123"), /no such permission request/);
      assert.equal(daemon.answers.length, 0);

      const approved = await ask(owner, "/approve req-123");
      assert.equal(afterLabel(approved, groupLabel(owner)), "Approved: req-123");
      const outcome = { outcome: "selected", optionId: "once" };
      assert.deepEqual(daemon.answers, [{ requestId: "req-123", outcome }]);
      await until("the reply", () => shown().length === 4);
      assert.equal(afterLabel(shown()[3], groupLabel(owner)), "Pushed.");
    },
  },
  {
    name: "a bound session cannot be followed where others can read",
    run: async ({ ask }, { people: [owner] }) => {
      const answer = await ask(owner, "/session follow 9517 pr");
      assert.match(answer, /only in a direct chat|not available on a public channel/);
    },
  },
];
