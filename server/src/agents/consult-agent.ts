import { type Clock, SECOND_MS } from "@homeward/base";
import { AGENT_START_MS } from "../limits.ts";
import type { Agent, AgentListener, AgentTransport } from "../ports.ts";
import { within } from "../within.ts";

const DEAF_LISTENER: AgentListener = {
  update() {},
  exited() {},
  requestPermission: async () => ({ outcome: "cancelled" }),
};

/** Starts an agent that belongs to no session, and ends it once `ask` has its answer. */
export async function consultAgent<Answer>(
  { agents, clock }: { agents: AgentTransport; clock: Clock },
  { name, cwd }: { name: string; cwd: string },
  ask: (agent: Agent) => Promise<Answer>,
): Promise<Answer> {
  const agent = agents.launch({ name, cwd, listener: DEAF_LISTENER });
  try {
    const answers = await within(clock, AGENT_START_MS, Promise.all([ask(agent)]));
    if (answers !== undefined) return answers[0];
    throw new Error(`it gave no answer within ${AGENT_START_MS / SECOND_MS} seconds`);
  } finally {
    await agent.close();
  }
}
