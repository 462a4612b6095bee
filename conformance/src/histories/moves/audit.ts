import { SESSIONS_FEATURES } from "../../contract/limits.ts";
import { accepted, answered } from "../../harness/answer.ts";
import { check } from "../../harness/check.ts";
import { checkAgent } from "../checks/check-agent.ts";
import { checkTurn } from "../checks/check-turns.ts";
import type { Stage, TrackedSession } from "../stage.ts";
import { resume, resumeRefusals } from "./clients.ts";
import { draft, prompt, send, settle } from "./prompts.ts";

const MOST_ASKED = 12;

/** All of a short list. Of a long one its first and last, and some that are evenly spread. */
function someOf<Item>(items: Item[]): Item[] {
  const stride = Math.ceil(items.length / MOST_ASKED);
  return items.filter((_, index) => index % stride === 0 || index === items.length - 1);
}

function keptKeys({ keys }: TrackedSession, isVoided: boolean): string[] {
  const kept = [...keys].filter(
    ([, { use, isForgettable }]) => !isForgettable && (use === "voided") === isVoided,
  );
  return someOf(kept.map(([key]) => key));
}

/** Asks again for all that the daemon has said of a session, in ways that wake nothing. */
export async function audit(stage: Stage, session: TrackedSession): Promise<void> {
  if (resumeRefusals(session).length > 0) await resume(stage, session);
  if (session.presence === "dormant") await prompt(stage, session, {});
  if (stage.has("sessions")) {
    for (const turn of someOf(session.turns)) await checkTurn(stage, session, turn);
    await checkForeignTurn(stage, session);
  }
  // Settling a void that the daemon had lost would make it anew, so only a prompt can check one.
  if (stage.has("durable"))
    for (const key of keptKeys(session, false)) await settle(stage, session, key);
}

async function checkForeignTurn(
  { context, sessions }: Stage,
  session: TrackedSession,
): Promise<void> {
  const promptId = sessions.find((other) => other !== session)?.turns[0]?.admission.promptId;
  if (!promptId || session.turns.some(({ admission }) => admission.promptId === promptId)) return;
  const answer = await context.send("getTurn", { params: { ...session.params, promptId } });
  const codes = { live: "404 prompt_not_found", deleted: "404 session_not_found" };
  answered(answer, Reflect.get(codes, session.presence) ?? "404");
}

/** Wakes the session and repeats its keys. A last turn shows that nothing else was in its queue. */
export async function auditAwake(stage: Stage, session: TrackedSession): Promise<void> {
  if (session.presence !== "live") await resume(stage, session);
  for (const key of [...keptKeys(session, false), ...keptKeys(session, true)]) {
    await send(stage, session, draft(stage, session, {}), key);
  }
  await prompt(stage, session, { relay: "relayed", client: "attached" });
  await checkAgent(stage);
}

export async function checkFeatures({ context, has }: Stage): Promise<void> {
  if (!has("sessions")) return;
  accepted(await context.send("getHealth"));
  const { v, features } = accepted(await context.send("getCapabilities"));
  check(v === 1, `The capabilities have the version ${v}.`);
  const owed = [...SESSIONS_FEATURES, ...(has("durable") ? ["durable"] : [])];
  for (const feature of owed) check(features.includes(feature), `The features lack ${feature}.`);
}
