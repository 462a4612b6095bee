import { MOST_ATTEMPTS } from "../contract/limits.ts";
import type { Case } from "../harness/case.ts";
import { check, checkEqual } from "../harness/check.ts";
import { killUnderLoad } from "../load/kill-under-load.ts";
import { archive } from "../steps/bindings.ts";
import { restart } from "../steps/daemon.ts";
import { KEYED } from "../steps/session.ts";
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

function queueCase(id: string, end: "kill" | "stop", signal: string): Case {
  return {
    id,
    profile: "durable",
    rule: `After ${signal} each queued prompt reaches the agent once, in order, with no client asking.`,
    async run(context) {
      context.daemon();
      const session = await openUsedSession(context);
      const held = await holdTurn(context, session);
      const queued = await fillQueue(context, session);
      await restart(context, end);
      held.release();
      const params = { ...session.params, promptId: queued.at(-1)?.promptId ?? held.promptId };
      const isKnown = (await context.send("getTurn", { params })).status === 200;
      if (isKnown) await turnEnd(context, session, params.promptId);
      else await wake(context, session).then(() => drain(context, session));

      const sent = queued.map(({ text }) => text);
      for (const text of sent) checkDeliveries(context, text, 1, "each queued prompt");
      checkEqual(inOrderReceived(context, sent), sent, "What the agent received");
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
    async run(context) {
      context.daemon();
      const session = await openUsedSession(context);
      const text = context.newText();
      const first = await session.admit(text, KEYED);
      await restart(context);
      await wake(context, session);
      checkEqual(await session.admit(text, KEYED), first, "The repeat's promptId");
      await drain(context, session);
      await received(context, text);
      const unmarked = deliveries(context, text).filter((delivery) => delivery.text === text);
      check(unmarked.length <= 1, "The agent got the prompt twice with no notice.");
    },
  },
  {
    id: "crash.interrupted",
    profile: "durable",
    rule: "A turn that a crash cut short is sent again, with a notice in front of its text.",
    async run(context) {
      context.daemon();
      const session = await openUsedSession(context);
      const held = await holdTurn(context, session);
      await restart(context);
      held.release();
      checkEqual((await turnEnd(context, session, held.promptId)).state, "completed", "The turn");
      checkDeliveries(context, held.text, 2, "the prompt");
      const again = deliveries(context, held.text)[1]?.text ?? "";
      check(again.indexOf(held.text) > 0, "The second delivery has no notice in front.");
    },
  },
  {
    id: "crash.gives-up",
    profile: "durable",
    rule: "A turn that crashes cut short again and again is sent again twice, and then fails.",
    async run(context) {
      context.daemon();
      const session = await openUsedSession(context);
      const held = await holdTurn(context, session);
      for (let resends = 1; resends < MOST_ATTEMPTS; resends++) {
        await restart(context);
        await readTurn(context, session, held.promptId);
        await context.until(
          "the turn was sent again",
          () => deliveries(context, held.text)[resends],
        );
      }
      await restart(context);
      checkEqual((await turnEnd(context, session, held.promptId)).state, "failed", "The turn");
      checkDeliveries(context, held.text, MOST_ATTEMPTS, "the prompt");
    },
  },
  {
    id: "crash.cancelled-visibly",
    profile: "durable",
    rule: "The pending turns of an archived session read as cancelled, before and after a crash.",
    async run(context) {
      context.daemon();
      const session = await openUsedSession(context);
      const pending = [await holdTurn(context, session), ...(await fillQueue(context, session))];
      const checkCancelled = async () => {
        for (const { promptId } of pending) {
          checkEqual(
            (await turnEnd(context, session, promptId)).state,
            "cancelled",
            "A pending turn",
          );
        }
      };
      await archive(context, session);
      await checkCancelled();
      await restart(context);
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
