import { bind, pr, rowOf } from "../steps/bindings.ts";
import { RELAY_KEYS, relayed } from "../steps/relay.ts";
import { openSession, type Session } from "../steps/session.ts";
import { putToSleep } from "../steps/sleep.ts";
import { acpAgent, openUsedSession, runTurn } from "../steps/turns.ts";
import { accepted } from "../trial/answer.ts";
import type { Case, Trial } from "../trial/trial.ts";
import { check, checkEqual } from "../trial/verdicts.ts";

/** Two sessions on one pull request. The second was active last, and so gets its events. */
async function twoFollowers(
  trial: Trial,
): Promise<{ older: Session; checkLatest(which: "older" | "newer"): Promise<void> }> {
  const older = await openUsedSession(trial);
  await bind(trial, older, pr(1));
  await putToSleep(trial, older);
  const newer = await openSession(trial);
  await bind(trial, newer, pr(1));
  await runTurn(trial, newer);
  await putToSleep(trial, newer);

  async function checkLatest(which: "older" | "newer"): Promise<void> {
    const olderAt = (await rowOf(trial, older)).updatedAt ?? "";
    const newerAt = (await rowOf(trial, newer)).updatedAt ?? "";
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
    async run(trial) {
      const { older, checkLatest } = await twoFollowers(trial);
      await checkLatest("newer");
      await runTurn(trial, older);
      await checkLatest("older");
    },
  },
  {
    id: "activity.relayed",
    profile: "core",
    rule: "A relayed prompt is not activity, but one with a wrong credential is an ordinary prompt.",
    async run(trial) {
      trial.daemon();
      const { older, checkLatest } = await twoFollowers(trial);
      await runTurn(trial, older, relayed(trial.daemon().relayCredential));
      await checkLatest("newer");
      await runTurn(trial, older, relayed("forged"));
      await checkLatest("older");
    },
  },
  {
    id: "activity.relay-keys-stripped",
    profile: "core",
    rule: "The three relay keys never reach the agent, whether the credential is right or wrong.",
    async run(trial) {
      trial.daemon();
      const session = await openUsedSession(trial);
      const agent = acpAgent(trial);
      for (const credential of [trial.daemon().relayCredential, "forged"]) {
        const text = await runTurn(trial, session, relayed(credential));
        const meta = agent.prompts().find((prompt) => prompt.text.includes(text))?.meta ?? {};
        const leaked = Object.values(RELAY_KEYS).filter((key) => key in meta);
        checkEqual(leaked, [], "The relay keys that the agent saw");
      }
    },
  },
];
