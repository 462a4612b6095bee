import type { Schemas } from "@homeward/sdk";
import type { ScriptedAgent } from "@homeward/testkit/scripted-agent";
import { accepted, lacksRoute } from "../trial/answer.ts";
import { checkFits } from "../trial/client.ts";
import type { Trial } from "../trial/trial.ts";
import { check, Missing, NotOffered } from "../trial/verdicts.ts";
import { openSession, type PromptExtras, type Session } from "./session.ts";

const CONTRACT_PENDING_TURNS = 5;
const AGENT_UNSEEN = "With no driver, only the answers were checked, and not what the agent got.";

interface HeldTurn {
  text: string;
  promptId: string;
  release(): void;
}

/** Each prompt that reached the agent with this text in it. */
export function deliveries(trial: Trial, text: string): { text: string; history: string[] }[] {
  return trial
    .daemon()
    .standIn.prompts()
    .filter((prompt) => prompt.text.includes(text));
}

/** The whole text of each prompt that holds one of these, in the order in which the agent got them. */
export function inOrderReceived(trial: Trial, texts: string[]): string[] {
  const all = deliveries(trial, "").map(({ text }) => text);
  return all.filter((whole) => texts.some((text) => whole.includes(text)));
}

export function received(trial: Trial, text: string): Promise<{ text: string; history: string[] }> {
  return trial.until(`the agent received "${text}"`, () => deliveries(trial, text)[0]);
}

/** For a case that is worth running without a driver too. Its report then says what it left out. */
export function seesAgent({ target, notes }: Trial): boolean {
  if (!target.daemon && !notes.includes(AGENT_UNSEEN)) notes.push(AGENT_UNSEEN);
  return target.daemon !== undefined;
}

export function checkDeliveries(trial: Trial, text: string, expected: number, which: string): void {
  if (!seesAgent(trial)) return;
  const { length } = deliveries(trial, text);
  check(
    length === expected,
    `The agent should get ${which} ${expected} time(s), and got it ${length}.`,
  );
}

/** Sends a prompt, waiting for room if need be, and returns once the agent has had it. */
export async function runTurn(
  trial: Trial,
  session: Session,
  extras?: PromptExtras,
): Promise<string> {
  const text = trial.newText();
  const promptId = await admitWhenRoom(trial, session, text, extras);
  if (trial.target.daemon) await received(trial, text);
  else await awaitUnseenTurn(trial, session, promptId);
  return text;
}

/** With no driver, only the daemon can say that a turn is over. */
async function awaitUnseenTurn(trial: Trial, session: Session, promptId: string): Promise<void> {
  const answer = await trial.sendUnchecked("getTurn", { params: { ...session.params, promptId } });
  if (lacksRoute(answer) && answer.code !== "prompt_not_found") throw new Missing("--driver");
  accepted(checkFits(answer));
  await turnEnd(trial, session, promptId);
}

export function admitWhenRoom(
  trial: Trial,
  session: Session,
  text: string,
  extras?: PromptExtras,
): Promise<string> {
  return trial.until("the queue had room", async () => {
    const answer = await session.prompt(text, extras);
    return answer.code !== "prompt_queue_full" && accepted(answer).promptId;
  });
}

/** Turns run in order, so whatever was queued before this one has reached the agent, or never will. */
export async function drain(trial: Trial, session: Session): Promise<void> {
  await runTurn(trial, session);
}

/** A session that has had a turn, since the contract lets a daemon forget one that has not. */
export async function openUsedSession(trial: Trial): Promise<Session & { firstText: string }> {
  trial.needPrompts();
  const session = await openSession(trial);
  return { ...session, firstText: await runTurn(trial, session) };
}

/** Starts a turn that runs until it is released. */
export async function holdTurn(
  trial: Trial,
  session: Session,
  extras?: PromptExtras,
): Promise<HeldTurn> {
  const { standIn } = trial.daemon();
  const text = trial.newText();
  function release(): void {
    trial.transcript.add({ about: "agent", text: "may now end the turn that it was holding" });
    standIn.release(text);
  }
  standIn.on(text, { kind: "hold", gate: text }, { kind: "reply", text: "OK" });
  trial.afterwards(release);
  const promptId = await session.admit(text, extras);
  await received(trial, text);
  return { text, promptId, release };
}

export function pendingTurnLimit(trial: Trial): number {
  return trial.daemon().driver.maxPendingTurns ?? CONTRACT_PENDING_TURNS;
}

/** Queues as many prompts as fit behind one running turn. */
export async function fillQueue(
  trial: Trial,
  session: Session,
): Promise<{ text: string; promptId: string }[]> {
  const queued = [];
  while (queued.length < pendingTurnLimit(trial) - 1) {
    const text = trial.newText();
    queued.push({ text, promptId: await session.admit(text) });
  }
  return queued;
}

/** For what only an ACP agent can show. Call it after a turn. */
export function acpAgent(trial: Trial): ScriptedAgent {
  const { agent } = trial.daemon();
  if (agent.prompts().length === 0) throw new NotOffered("a daemon that runs $AGENT_COMMAND");
  return agent;
}

/** The contract has two names for a turn that failed. Cases see one. */
export async function readTurn(
  trial: Trial,
  session: Session,
  promptId: string,
): Promise<Schemas["Turn"]> {
  const turn = accepted(await trial.send("getTurn", { params: { ...session.params, promptId } }));
  return turn.state === "error" ? { ...turn, state: "failed" } : turn;
}

export function turnEnd(
  trial: Trial,
  session: Session,
  promptId: string,
): Promise<Schemas["Turn"]> {
  return trial.until("the turn had ended", async () => {
    const turn = await readTurn(trial, session, promptId);
    return turn.state !== "queued" && turn.state !== "running" && turn;
  });
}
