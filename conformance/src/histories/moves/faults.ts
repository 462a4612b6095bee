import { setTimeout as sleep } from "node:timers/promises";
import { answered } from "../../harness/answer.ts";
import { checkEqual } from "../../harness/check.ts";
import { NoAnswer } from "../../harness/client.ts";
import { breakCatalog, snapshot } from "../../steps/bindings.ts";
import { restart } from "../../steps/daemon.ts";
import { asClient } from "../../steps/session.ts";
import { REVERSIBLE_REFUSALS } from "../../steps/sleep.ts";
import { checkAll } from "../checks/check-all.ts";
import { stopListening } from "../checks/check-events.ts";
import { checkSnapshot } from "../checks/check-snapshot.ts";
import * as model from "../model.ts";
import type { Stage, TrackedSession } from "../stage.ts";
import type { Step } from "../step.ts";
import { audit, checkFeatures } from "./audit.ts";
import { attach, hasRoom, resume, resumeRefusals } from "./clients.ts";
import { draft, send, settle } from "./prompts.ts";

/** `meanwhile` runs after the restart, and before anything is compared. */
export async function kill(
  stage: Stage,
  gently: boolean,
  meanwhile?: () => Promise<void>,
): Promise<void> {
  const { context, sessions, rules } = stage;
  const { standIn } = context.daemon();
  const pending = sessions.flatMap(({ queue }) => queue);
  const clients = sessions.flatMap(({ params, clients }) =>
    clients.map((id) => ({ params, ...asClient(id) })),
  );
  for (const session of sessions) stopListening(session);
  // Whether these run again is open, so they must not wait for us if they do.
  if (!rules.isDurable)
    for (const { tag, reply } of pending) standIn.on(tag, { kind: "reply", text: reply });

  // The contract leaves open what a stop does with a running turn.
  const isGentle = gently && pending.length === 0;
  await restart(context, isGentle ? "stop" : "kill");
  if (!isGentle) stage.tally.kills++;
  for (const session of sessions) model.kill(session, rules, stage.has("sessions"));
  // It also leaves open whether clients outlive a restart.
  for (const call of clients)
    answered(await context.send("detachSession", call), "204", "400", "404");
  await meanwhile?.();
  await checkFeatures(stage);
  await checkAll(stage, sessions);
  for (const session of sessions) await audit(stage, session);
}

/** A prompt that may or may not have landed. Its key is sent again, or settled. */
export async function loseAnswer(
  stage: Stage,
  session: TrackedSession,
  step: Extract<Step, { do: "lose-answer" }>,
): Promise<void> {
  const { context, rules } = stage;
  if (session.clients.length === 0 || session.queue.length >= rules.maxPendingTurns) return;
  const drafted = draft(stage, session, {});
  const { tag: key } = drafted;
  const isKilled = step.killAfterMs !== undefined;
  const sent = { atMs: Date.now(), isUnsure: isKilled && session.queue.length === 0 };
  const call = {
    params: session.params,
    body: { ...drafted.body, idempotencyKey: key },
    hangUp: !isKilled,
  };
  const first = context.sendUnchecked("promptSession", call).catch((error: unknown) => {
    if (!(error instanceof NoAnswer)) throw error;
  });

  async function clearUp(): Promise<void> {
    const answer = await first;
    if (!answer) stage.tally.lostAnswers++;
    if (step.settles) {
      const promptId = await settle(stage, session, key, true);
      if (promptId) model.admit(session, rules, drafted, { ...sent, key, admission: { promptId } });
    } else {
      if (isKilled) await resume(stage, session);
      await send(stage, session, drafted, key, sent);
    }
    if (answer?.status !== 202) return;
    const { use = "voided" } = session.keys.get(key) ?? {};
    const fate = use === "voided" ? use : use.admission.promptId;
    checkEqual(fate, answer.body.promptId, `After its 202 and a kill, the fate of ${key}`);
  }

  if (!isKilled) return clearUp();
  await sleep(step.killAfterMs);
  await kill(stage, false, clearUp);
}

/** While the catalog cannot be read, a daemon may know less, but must say nothing false. */
export async function withBrokenCatalog(stage: Stage, session: TrackedSession): Promise<void> {
  const { context } = stage;
  if (!context.daemon().driver.breakCatalog) return;
  const heal = await breakCatalog(context);
  stage.tally.brokenCatalogs++;
  stage.isCatalogBroken = true;
  await checkSnapshot(stage);

  const unreadable = ["500", ...REVERSIBLE_REFUSALS];
  const { params, cwd } = session;
  if (session.presence === "live" || hasRoom(stage)) {
    const answer = await context.send("restoreSession", { params, body: { cwd } });
    const [sound = "200"] = resumeRefusals(session);
    answered(answer, sound, "400 workspace_mismatch", ...unreadable);
    if (answer.status === 200) attach(session, answer);
    else if (session.presence === "dormant") session.presence = "closing";
  }
  const [key, { use } = { use: "voided" as const }] = [...session.keys][0] ?? [];
  if (stage.has("durable") && use !== "voided" && session.presence !== "deleted") {
    const answer = await context.send("settlePrompt", { params, body: { idempotencyKey: key } });
    answered(answer, "200", ...unreadable);
    if (answer.status === 200)
      checkEqual(Object(answer.body).promptId, use.admission.promptId, "The settlement");
  }

  await heal();
  await context.until(
    "the snapshot was complete again",
    async () => !(await snapshot(context)).partial,
  );
  stage.isCatalogBroken = false;
}
