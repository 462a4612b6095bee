import assert from "node:assert/strict";
import { ASKS_TO_PUSH, afterLabel, type Case } from "./case.ts";

export const TASK_CASES: Case[] = [
  {
    name: "each task has its own session and label, and both outlast a restart",
    run: async ({ ask, daemon, label, restart }, { people: [owner] }) => {
      await ask(owner, "/session new fix_a");
      afterLabel(await ask(owner, "one"), label(owner, "fix_a"));
      await ask(owner, "/session new review");
      afterLabel(await ask(owner, "two"), label(owner, "review"));
      await restart();
      assert.equal(await ask(owner, "/session use fix_a"), "Selected task fix_a.");
      afterLabel(await ask(owner, "three"), label(owner, "fix_a"));

      const [one, two, three] = daemon.prompts.map(({ sessionId }) => sessionId);
      assert.notEqual(one, two);
      assert.equal(one, three);
    },
  },
  {
    name: "two people in one group may use one task name, and share nothing",
    needs: ["groups"],
    run: async ({ ask, daemon, label }, { people: [owner, other] }) => {
      afterLabel(await ask(owner, "mine"), label(owner));
      afterLabel(await ask(other, "and mine"), label(other));
      assert.notEqual(daemon.prompts[0]?.sessionId, daemon.prompts[1]?.sessionId);
    },
  },
  {
    name: "a permission request shows its label, its id and what is offered, and its command unless in public",
    run: async ({ ask, daemon, label, say, shown, until }, { people: [owner] }) => {
      daemon.scripts.push(ASKS_TO_PUSH);
      const request = afterLabel(await ask(owner, "push it"), label(owner));
      await say(owner, "/session follow 1 pr");
      const answer = (): string | undefined => shown().find((each) => /follow|is bound/.test(each));
      await until("an answer", answer);
      const isPublic = answer()?.includes("public channel");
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
    run: async ({ ask, daemon, label, say, see }, { people: [owner, other] }) => {
      daemon.scripts.push(ASKS_TO_PUSH);
      await ask(owner, "push it");
      await say(other, "/approve req-123");
      await see("no such permission request");
      assert.equal(daemon.answers.length, 0);

      await say(owner, "/approve req-123");
      assert.equal(afterLabel(await see("Approved: req"), label(owner)), "Approved: req-123");
      const outcome = { outcome: "selected", optionId: "once" };
      assert.deepEqual(daemon.answers, [{ requestId: "req-123", outcome }]);
      assert.equal(afterLabel(await see("Pushed."), label(owner)), "Pushed.");
    },
  },
  {
    name: "a bound session cannot be followed where others can read",
    needs: ["groups"],
    run: async ({ ask }, { people: [owner] }) => {
      const answer = await ask(owner, "/session follow 9517 pr");
      assert.match(answer, /only in a direct chat|not available on a public channel/);
    },
  },
];
