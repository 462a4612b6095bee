import { setTimeout as sleep } from "node:timers/promises";
import type { Schemas } from "@homeward/sdk";
import { type Answer, accepted, answered } from "../../harness/answer.ts";
import { check, checkEqual } from "../../harness/check.ts";
import { RELAY_KEYS, relayed } from "../../steps/session.ts";
import { checkAgent } from "../checks/check-agent.ts";
import { checkAll } from "../checks/check-all.ts";
import { CLOCK_TICK_MS } from "../checks/check-snapshot.ts";
import { admit, advance, endTurn, type Prompt, promptOutcomes, refusalsOf } from "../model.ts";
import { eventually, type Stage, type TrackedSession } from "../stage.ts";
import { KEYS, type PromptStep, type Step } from "../step.ts";
import { chooseClient, detach } from "./clients.ts";

const LONG_TEXT_CHARACTERS = 70_000;
const ODD_TEXT = '\n\n\t<b>"Zwei"</b> \\n e\u0301 第三行 🚀\r\n\u2028%s end';

type PromptChoices = Omit<PromptStep, "do" | "session">;

/** A new text, with the agent's script for it, and the body that sends it. */
export function draft(
  stage: Stage,
  session: TrackedSession,
  choices: PromptChoices,
): Prompt & { body: object } {
  const { standIn, relayCredential, token } = stage.context.daemon();
  const tag = `[${stage.name}-${session.name}-${stage.senders.size + 1}]`;
  stage.senders.set(tag, session);
  const first = `Conformance check ${tag}`;
  // A built-in agent may trim what it asks its model, so only an ACP agent shows the edges.
  const edge = stage.hasAcpAgent ? " \n\t" : "";
  const later = `${edge}A block that comes twice.${edge}`;
  const blocks = {
    plain: [first],
    odd: [edge + first + ODD_TEXT + edge],
    blocks: [first, later, later, "The last block."],
    long: [`${first.padEnd(LONG_TEXT_CHARACTERS, " and so on")}.`],
  }[choices.text ?? "plain"];
  const reply = `Reply to ${stage.senders.size}${choices.text === "odd" ? ODD_TEXT : ""}`;
  const agent =
    choices.agent === "asks" && !stage.hasAcpAgent ? "holds" : (choices.agent ?? "replies");

  // A reply in two pieces shows whether the daemon joins them.
  const pieces = [reply.slice(0, 3), reply.slice(3)].map(
    (text) => ({ kind: "reply", text }) as const,
  );
  const result = { output: "", exitCode: 0 };
  if (agent === "replies") standIn.on(tag, ...pieces);
  if (agent === "fails") standIn.on(tag, { kind: "fail", message: "As scripted." });
  if (agent === "asks")
    standIn.on(tag, { kind: "shell", command: "true", ask: true, result }, ...pieces);
  if (agent === "holds") {
    standIn.on(tag, { kind: "hold", gate: tag }, ...pieces);
    stage.context.afterwards(() => standIn.release(tag));
  }

  const right = relayed(relayCredential)._meta;
  const _meta =
    choices.relay &&
    {
      relayed: right,
      forged: relayed(relayCredential.slice(0, -1))._meta,
      token: relayed(token)._meta,
      unmarked: { ...right, [RELAY_KEYS.marker]: undefined },
      unbound: { ...right, [RELAY_KEYS.intent]: undefined },
      false: { ...right, [RELAY_KEYS.intent]: false },
    }[choices.relay];
  const body = { prompt: blocks.map((text) => ({ type: "text", text })), _meta };
  return { tag, blocks, reply, agent, relayed: choices.relay === "relayed", body };
}

export async function prompt(
  stage: Stage,
  session: TrackedSession,
  choices: PromptChoices,
): Promise<void> {
  // One that only looks relayed is activity, which shows only once the clock has moved.
  if (choices.relay && choices.relay !== "relayed") await sleep(CLOCK_TICK_MS + 2);
  const drafted = draft(stage, session, choices);
  const key = typeof choices.key === "number" ? KEYS[choices.key] : choices.key && drafted.tag;
  return send(stage, session, drafted, key, choices);
}

export async function send(
  stage: Stage,
  session: TrackedSession,
  drafted: Prompt & { body: object },
  key: string | undefined,
  how: Pick<PromptChoices, "client" | "copies"> & { atMs?: number; isUnsure?: boolean } = {},
): Promise<void> {
  const { context, rules } = stage;
  const { atMs = Date.now(), isUnsure } = how;
  const { call, isWrong } = chooseClient(stage, session, how.client);
  const outcomes = promptOutcomes(session, rules, {
    key,
    relayed: drafted.relayed,
    hasWrongClient: isWrong,
  });
  const body = { ...drafted.body, idempotencyKey: key };
  const sendOne = (): Promise<Answer<"promptSession">> =>
    context.until(`the queue of session ${session.name} had room`, async () => {
      const answer = await context.send("promptSession", { ...call, body });
      // Turns that the model has run already may still be on their way out of the real queue.
      return !(answer.code === "prompt_queue_full" && session.queue.length === 0) && answer;
    });
  const answers = await Promise.all(
    Array.from({ length: key === undefined ? 1 : (how.copies ?? 1) }, sendOne),
  );
  for (const answer of answers) answered(answer, ...outcomes);

  const [admission, ...twins] = answers
    .filter(({ status }) => status === 202)
    .map((one) => one.body);
  if (admission === undefined) {
    const isDormant = session.presence === "closing" && answers[0]?.status === 404 && !isWrong;
    if (isDormant) session.presence = "dormant";
    if (isDormant) session.activity.typedTurn = undefined;
    return;
  }
  for (const twin of twins) checkSame(twin, admission, "Concurrent requests with one key");
  const known = key === undefined ? undefined : session.keys.get(key);
  if (known && known.use !== "voided") {
    const isRepeat = !known.isForgettable || known.use.admission.promptId === admission.promptId;
    if (isRepeat)
      return checkSame(admission, known.use.admission, `A repeat of the key of ${known.use.tag}`);
    const asNew = promptOutcomes(session, rules, {
      key: undefined,
      relayed: drafted.relayed,
      hasWrongClient: isWrong,
    });
    check(
      asNew.includes("202"),
      `A new prompt was admitted, where it should get ${asNew.join(" or ")}.`,
    );
  }
  const twin = session.turns.findLast((turn) => turn.admission.promptId === admission.promptId);
  check(!twin, `${drafted.tag} got the promptId of ${twin?.tag}, which has another key or none.`);
  admit(session, rules, drafted, { key, admission, atMs, isUnsure });
}

function checkSame(got: Schemas["Admission"], first: Schemas["Admission"], what: string): void {
  checkEqual(got.promptId, first.promptId, `${what}: the promptId`);
  if (got.lastEventId === undefined || first.lastEventId === undefined) return;
  checkEqual(got.lastEventId, first.lastEventId, `${what}: the lastEventId`);
}

export async function fillQueue(
  stage: Stage,
  session: TrackedSession,
  relay: "relayed" | undefined,
): Promise<void> {
  if (session.presence !== "live") return;
  if (session.queue.length === 0) {
    await prompt(stage, session, { agent: "holds", relay });
    await checkAgent(stage);
  }
  for (let room = stage.rules.maxPendingTurns - session.queue.length; room >= 0; room--) {
    await prompt(stage, session, { key: room === 0 ? 0 : "new", relay });
  }
}

export function release(stage: Stage, session: TrackedSession): void {
  const [running] = session.queue;
  if (running?.agent !== "holds") return;
  stage.context.daemon().standIn.release(running.tag);
  endTurn(session, "completed");
  advance(session);
}

export async function permit(
  stage: Stage,
  session: TrackedSession,
  step: Omit<Extract<Step, { do: "permit" }>, "do" | "session">,
): Promise<void> {
  if (session.clients.length > 0 && session.queue.length === 0) {
    await prompt(stage, session, { agent: "asks" });
    await checkAll(stage, [session]);
  }
  const waiting = session.queue[0]?.agent === "asks" ? session.seen.requests.at(-1) : undefined;
  const idsOf = ({ seen }: TrackedSession): string[] =>
    seen.requests.map(({ requestId }) => requestId);
  const wrongIds = step.answer === "foreign" ? stage.sessions.flatMap(idsOf) : idsOf(session);
  const request = step.answer === "stale" || step.answer === "foreign" ? undefined : waiting;
  const requestId =
    request?.requestId ?? wrongIds.findLast((id) => id !== waiting?.requestId) ?? stage.name;
  const kind = step.answer === "reject" ? "reject_once" : "allow_once";
  const offered = waiting?.options.find((option) => option.kind === kind)?.optionId ?? "any";
  const optionId =
    step.answer === "cancel" ? undefined : step.answer === "unoffered" ? "unoffered" : offered;
  const { call, isWrong } = chooseClient(stage, session, step.client);
  const refusals = [
    ...refusalsOf(session, isWrong),
    ...(request ? [] : ["404"]),
    ...(step.answer === "unoffered" ? ["400 invalid_option_id"] : []),
  ];

  stage.permissionAnswers.length = 0;
  const answer = await stage.context.send("answerPermission", {
    ...call,
    params: { ...session.params, requestId },
    body: { outcome: optionId ? { outcome: "selected", optionId } : { outcome: "cancelled" } },
  });
  answered(answer, ...(refusals.length > 0 ? refusals : ["200"]));
  if (refusals.length > 0) return;
  if (optionId) session.events.push({ line: `${requestId} answered ${optionId}` });
  endTurn(session, "completed");
  advance(session);
  await eventually(stage, async () => {
    await checkAgent(stage);
    if (stage.permissionAnswers.includes(optionId)) return undefined;
    check(
      !stage.permissionAnswers.some(Boolean),
      `The agent got the answer ${stage.permissionAnswers}, and not ${optionId ?? "cancelled"}.`,
    );
    return "The agent has not got the answer to its permission request.";
  });
}

/** Returns the admission of a key whose fate the model does not know. */
export async function settle(
  stage: Stage,
  session: TrackedSession,
  key: string,
  isUnclear = false,
): Promise<string | undefined> {
  const call = { params: session.params, body: { idempotencyKey: key } };
  const answer = await stage.context.send("settlePrompt", call);
  if (session.presence === "deleted") return void answered(answer, "404 session_not_found");
  const settlement = accepted(answer);
  const promptId = settlement.outcome === "admitted" ? settlement.promptId : undefined;
  const use = session.keys.get(key)?.use ?? "voided";
  if (!isUnclear) {
    checkEqual(
      promptId ?? "voided",
      use === "voided" ? use : use.admission.promptId,
      "The settlement",
    );
  }
  if (promptId === undefined) session.keys.set(key, { use: "voided", isForgettable: false });
  return promptId;
}

/** Releases every client. If no turn is left, prompts until the daemon says that the session sleeps. */
export async function putToSleep(stage: Stage, session: TrackedSession): Promise<void> {
  while (session.clients.length > 0) await detach(stage, session);
  for (let pauseMs = 2; session.presence === "closing"; pauseMs *= 2) {
    check(
      pauseMs < stage.context.target.timeoutMs,
      `Session ${session.name} stays live with no client and no turn.`,
    );
    await checkAll(stage, [session]);
    await sleep(pauseMs);
    await prompt(stage, session, { relay: "relayed" });
  }
}
