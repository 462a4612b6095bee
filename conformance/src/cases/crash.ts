import { killUnderLoad } from "../load/kill-under-load.ts";
import { archive } from "../steps/bindings.ts";
import { KEYED } from "../steps/keys.ts";
import { restart } from "../steps/restart.ts";
import { wake } from "../steps/sleep.ts";
import {
  checkDeliveries,
  deliveries,
  drain,
  fillQueue,
  holdTurn,
  inOrderReceived,
  openUsedSession,
  readTurn,
  received,
  turnEnd,
} from "../steps/turns.ts";
import type { Case } from "../trial/trial.ts";
import { check, checkEqual } from "../trial/verdicts.ts";

const MOST_RESENDS = 2;

function queueCase(id: string, end: "kill" | "stop", signal: string): Case {
  return {
    id,
    profile: "durable",
    rule: `After ${signal} each queued prompt reaches the agent once, in order, with no client asking.`,
    async run(trial) {
      trial.daemon();
      const session = await openUsedSession(trial);
      const held = await holdTurn(trial, session);
      const queued = await fillQueue(trial, session);
      await restart(trial, end);
      held.release();
      const params = { ...session.params, promptId: queued.at(-1)?.promptId ?? held.promptId };
      const isKnown = (await trial.send("getTurn", { params })).status === 200;
      if (isKnown) await turnEnd(trial, session, params.promptId);
      else await wake(trial, session).then(() => drain(trial, session));

      const sent = queued.map(({ text }) => text);
      for (const text of sent) checkDeliveries(trial, text, 1, "each queued prompt");
      checkEqual(inOrderReceived(trial, sent), sent, "What the agent received");
      check(isKnown, "After the restart, the daemon did not know a pending turn.");
    },
  };
}

export const crashCases: Case[] = [
  queueCase("crash.queue", "kill", "SIGKILL"),
  queueCase("crash.queue-after-stop", "stop", "SIGTERM"),
  {
    id: "crash.key",
    profile: "durable",
    rule: "A key survives a SIGKILL that follows its 202 at once.",
    async run(trial) {
      trial.daemon();
      const session = await openUsedSession(trial);
      const text = trial.newText();
      const first = await session.admit(text, KEYED);
      await restart(trial);
      await wake(trial, session);
      checkEqual(await session.admit(text, KEYED), first, "The repeat's promptId");
      await drain(trial, session);
      await received(trial, text);
      const unmarked = deliveries(trial, text).filter((delivery) => delivery.text === text);
      check(unmarked.length <= 1, "The agent got the prompt twice with no notice.");
    },
  },
  {
    id: "crash.interrupted",
    profile: "durable",
    rule: "A turn that a crash cut short is sent again, with a notice in front of its text.",
    async run(trial) {
      trial.daemon();
      const session = await openUsedSession(trial);
      const held = await holdTurn(trial, session);
      await restart(trial);
      held.release();
      checkEqual((await turnEnd(trial, session, held.promptId)).state, "completed", "The turn");
      checkDeliveries(trial, held.text, 2, "the prompt");
      const again = deliveries(trial, held.text)[1]?.text ?? "";
      check(again.indexOf(held.text) > 0, "The second delivery has no notice in front.");
    },
  },
  {
    id: "crash.gives-up",
    profile: "durable",
    rule: "A turn that crashes cut short again and again is sent again twice, and then fails.",
    async run(trial) {
      trial.daemon();
      const session = await openUsedSession(trial);
      const held = await holdTurn(trial, session);
      for (let resends = 1; resends <= MOST_RESENDS; resends++) {
        await restart(trial);
        await readTurn(trial, session, held.promptId);
        await trial.until("the turn was sent again", () => deliveries(trial, held.text)[resends]);
      }
      await restart(trial);
      checkEqual((await turnEnd(trial, session, held.promptId)).state, "failed", "The turn");
      checkDeliveries(trial, held.text, 1 + MOST_RESENDS, "the prompt");
    },
  },
  {
    id: "crash.cancelled-visibly",
    profile: "durable",
    rule: "The pending turns of an archived session read as cancelled, before and after a crash.",
    async run(trial) {
      trial.daemon();
      const session = await openUsedSession(trial);
      const pending = [await holdTurn(trial, session), ...(await fillQueue(trial, session))];
      const checkCancelled = async () => {
        for (const { promptId } of pending) {
          checkEqual(
            (await turnEnd(trial, session, promptId)).state,
            "cancelled",
            "A pending turn",
          );
        }
      };
      await archive(trial, session);
      await checkCancelled();
      await restart(trial);
      await checkCancelled();
    },
  },
  {
    id: "crash.under-load",
    profile: "durable",
    rule: "Whenever SIGKILL comes, a key has one admission, and at most one delivery without a notice.",
    run: killUnderLoad,
  },
];
