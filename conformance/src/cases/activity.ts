import { accepted } from "../harness/answer.ts";
import type { Case, CaseContext } from "../harness/case.ts";
import { check, checkEqual } from "../harness/check.ts";
import { bind, pr, rowOf } from "../steps/bindings.ts";
import { openSession, RELAY_KEYS, relayed, type Session } from "../steps/session.ts";
import { putToSleep } from "../steps/sleep.ts";
import { acpAgent, openUsedSession, runTurn } from "../steps/turns.ts";

/** Two sessions on one pull request. The second was active last, and so gets its events. */
async function twoFollowers(
  context: CaseContext,
): Promise<{ older: Session; checkLatest(which: "older" | "newer"): Promise<void> }> {
  const older = await openUsedSession(context);
  await bind(context, older, pr(1));
  await putToSleep(context, older);
  const newer = await openSession(context);
  await bind(context, newer, pr(1));
  await runTurn(context, newer);
  await putToSleep(context, newer);

  async function checkLatest(which: "older" | "newer"): Promise<void> {
    const olderAt = (await rowOf(context, older)).updatedAt ?? "";
    const newerAt = (await rowOf(context, newer)).updatedAt ?? "";
    check(
      Date.parse(olderAt) > Date.parse(newerAt) === (which === "older"),
      `The ${which} session should have the latest updatedAt. The older has ${olderAt}, the newer ${newerAt}.`,
    );
  }
  await checkLatest("newer");
  accepted(await older.resume());
  return { older, checkLatest };
}

export const activityCases: Case[] = [
  {
    id: "activity.typed",
    profile: "core",
    rule: "A resume is not activity, and a typed prompt is.",
    async run(context) {
      const { older, checkLatest } = await twoFollowers(context);
      await checkLatest("newer");
      await runTurn(context, older);
      await checkLatest("older");
    },
  },
  {
    id: "activity.relayed",
    profile: "core",
    rule: "A relayed prompt is not activity, but one with a wrong credential is an ordinary prompt.",
    async run(context) {
      context.daemon();
      const { older, checkLatest } = await twoFollowers(context);
      await runTurn(context, older, relayed(context.daemon().relayCredential));
      await checkLatest("newer");
      await runTurn(context, older, relayed("forged"));
      await checkLatest("older");
    },
  },
  {
    id: "activity.relay-keys-stripped",
    profile: "core",
    rule: "The three relay keys never reach the agent, whether the credential is right or wrong.",
    async run(context) {
      context.daemon();
      const session = await openUsedSession(context);
      const agent = acpAgent(context);
      for (const credential of [context.daemon().relayCredential, "forged"]) {
        const text = await runTurn(context, session, relayed(credential));
        const meta = agent.prompts().find((prompt) => prompt.text.includes(text))?.meta ?? {};
        const leaked = Object.values(RELAY_KEYS).filter((key) => key in meta);
        checkEqual(leaked, [], "The relay keys that the agent saw");
      }
    },
  },
];
