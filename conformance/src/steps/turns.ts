import { counted } from "@homeward/base";
import type { Schemas } from "@homeward/sdk";
import type { ScriptedAgent } from "@homeward/testkit/scripted-agent";
import { accepted, lacksRoute } from "../harness/answer.ts";
import type { CaseContext } from "../harness/case.ts";
import { check, Missing, NotOffered } from "../harness/check.ts";
import { checkFits } from "../harness/client.ts";
import { openSession, type PromptExtras, type Session } from "./session.ts";

const CONTRACT_PENDING_TURNS = 5;
const AGENT_UNSEEN = "With no driver, only the answers were checked, and not what the agent got.";

interface HeldTurn {
  text: string;
  promptId: string;
  release(): void;
}

/** Each prompt that reached the agent with this text in it. */
export function deliveries(
  context: CaseContext,
  text: string,
): { text: string; history: string[] }[] {
  return context
    .daemon()
    .standIn.prompts()
    .filter((prompt) => prompt.text.includes(text));
}

/** The whole text of each prompt that holds one of these, in the order in which the agent got them. */
export function inOrderReceived(context: CaseContext, texts: string[]): string[] {
  const all = deliveries(context, "").map(({ text }) => text);
  return all.filter((whole) => texts.some((text) => whole.includes(text)));
}

export function received(
  context: CaseContext,
  text: string,
): Promise<{ text: string; history: string[] }> {
  return context.until(`the agent received "${text}"`, () => deliveries(context, text)[0]);
}

/** For a case that is worth running without a driver too. Its report then says what it left out. */
export function seesAgent({ target, notes }: CaseContext): boolean {
  if (!target.daemon && !notes.includes(AGENT_UNSEEN)) notes.push(AGENT_UNSEEN);
  return target.daemon !== undefined;
}

export function checkDeliveries(
  context: CaseContext,
  text: string,
  expected: number,
  which: string,
): void {
  if (!seesAgent(context)) return;
  const { length } = deliveries(context, text);
  check(
    length === expected,
    `The agent should get ${which} ${counted(expected, "time")}, and got it ${length}.`,
  );
}

/** Sends a prompt, waiting for room if need be, and returns once the agent has had it. */
export async function runTurn(
  context: CaseContext,
  session: Session,
  extras?: PromptExtras,
): Promise<string> {
  const text = context.newText();
  const promptId = await admitWhenRoom(context, session, text, extras);
  if (context.target.daemon) await received(context, text);
  else await awaitUnseenTurn(context, session, promptId);
  return text;
}

/** With no driver, only the daemon can say that a turn is over. */
async function awaitUnseenTurn(
  context: CaseContext,
  session: Session,
  promptId: string,
): Promise<void> {
  const answer = await context.sendUnchecked("getTurn", {
    params: { ...session.params, promptId },
  });
  if (lacksRoute(answer) && answer.code !== "prompt_not_found") throw new Missing("--driver");
  accepted(checkFits(answer));
  await turnEnd(context, session, promptId);
}

export function admitWhenRoom(
  context: CaseContext,
  session: Session,
  text: string,
  extras?: PromptExtras,
): Promise<string> {
  return context.until("the queue had room", async () => {
    const answer = await session.prompt(text, extras);
    return answer.code !== "prompt_queue_full" && accepted(answer).promptId;
  });
}

/** Turns run in order, so whatever was queued before this one has reached the agent, or never will. */
export async function drain(context: CaseContext, session: Session): Promise<void> {
  await runTurn(context, session);
}

/** A session that has had a turn, since the contract lets a daemon forget one that has not. */
export async function openUsedSession(
  context: CaseContext,
): Promise<Session & { firstText: string }> {
  context.needPrompts();
  const session = await openSession(context);
  return { ...session, firstText: await runTurn(context, session) };
}

/** Starts a turn that runs until it is released. */
export async function holdTurn(
  context: CaseContext,
  session: Session,
  extras?: PromptExtras,
): Promise<HeldTurn> {
  const { standIn } = context.daemon();
  const text = context.newText();
  function release(): void {
    context.transcript.add({ about: "agent", text: "may now end the turn that it was holding" });
    standIn.release(text);
  }
  standIn.on(text, { kind: "hold", gate: text }, { kind: "reply", text: "OK" });
  context.afterwards(release);
  const promptId = await session.admit(text, extras);
  await received(context, text);
  return { text, promptId, release };
}

export function pendingTurnLimit(context: CaseContext): number {
  return context.daemon().driver.maxPendingTurns ?? CONTRACT_PENDING_TURNS;
}

/** Queues as many prompts as fit behind one running turn. */
export async function fillQueue(
  context: CaseContext,
  session: Session,
): Promise<{ text: string; promptId: string }[]> {
  const queued = [];
  while (queued.length < pendingTurnLimit(context) - 1) {
    const text = context.newText();
    queued.push({ text, promptId: await session.admit(text) });
  }
  return queued;
}

/** For what only an ACP agent can show. Call it after a turn. */
export function acpAgent(context: CaseContext): ScriptedAgent {
  const { agent } = context.daemon();
  if (agent.prompts().length === 0) throw new NotOffered("a daemon that runs $AGENT_COMMAND");
  return agent;
}

/** The contract has two names for a turn that failed. Cases see one. */
export async function readTurn(
  context: CaseContext,
  session: Session,
  promptId: string,
): Promise<Schemas["Turn"]> {
  const turn = accepted(await context.send("getTurn", { params: { ...session.params, promptId } }));
  return turn.state === "error" ? { ...turn, state: "failed" } : turn;
}

export function turnEnd(
  context: CaseContext,
  session: Session,
  promptId: string,
): Promise<Schemas["Turn"]> {
  return context.until("the turn had ended", async () => {
    const turn = await readTurn(context, session, promptId);
    return turn.state !== "queued" && turn.state !== "running" && turn;
  });
}
