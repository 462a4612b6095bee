import type { Schemas } from "@homeward/sdk";
import type { ScriptedAgent } from "@homeward/testkit/scripted-agent";
import { accepted } from "../trial/answer.ts";
import type { Trial } from "../trial/trial.ts";
import { check, Missing } from "../trial/verdicts.ts";
import { openSession, type PromptExtras, type Session } from "./session.ts";

const CONTRACT_PENDING_TURNS = 5;

interface HeldTurn {
  text: string;
  promptId: string;
  release(): void;
}

/** Each prompt that reached the agent with this text in it. */
export function deliveries(trial: Trial, text: string): { text: string; history: string[] }[] {
  return trial
    .daemon()
    .witness.prompts()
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

export function checkDeliveries(trial: Trial, text: string, expected: number, which: string): void {
  const { length } = deliveries(trial, text);
  check(
    length === expected,
    `The agent should get ${which} ${expected} time(s), and got it ${length}.`,
  );
}

/** Sends a prompt, waiting for room if need be, and returns once the agent has it. */
export async function runTurn(
  trial: Trial,
  session: Session,
  extras?: PromptExtras,
): Promise<string> {
  const text = trial.newText();
  await admitWhenRoom(trial, session, text, extras);
  await received(trial, text);
  return text;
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

/** A session under a driver that has had a turn, since an agent may keep no record of one without. */
export async function openUsedSession(trial: Trial): Promise<Session & { firstText: string }> {
  trial.daemon();
  const session = await openSession(trial);
  return { ...session, firstText: await runTurn(trial, session) };
}

/** Starts a turn that runs until it is released. */
export async function holdTurn(
  trial: Trial,
  session: Session,
  extras?: PromptExtras,
): Promise<HeldTurn> {
  const { witness } = trial.daemon();
  const text = trial.newText();
  const release = () => witness.release(text);
  witness.on(text, { kind: "hold", gate: text }, { kind: "reply", text: "OK" });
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
  if (agent.prompts().length === 0) throw new Missing("a daemon that runs $AGENT_COMMAND");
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
