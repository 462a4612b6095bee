import { describeError } from "@homeward/base";
import type { Core } from "../core.ts";
import { AGENT_START_MS } from "../limits.ts";
import type { Agent, AgentListener } from "../ports.ts";
import { Refusal } from "../refusal.ts";

/** For an agent that is only asked questions, and is given no turn. */
export const DEAF_LISTENER: AgentListener = {
  update() {},
  exited() {},
  requestPermission: async () => ({ outcome: "cancelled" }),
};

/** Starts an agent that belongs to no session, and ends it once `ask` has its answer. */
export async function consultAgent<Answer>(
  core: Core,
  { name, cwd }: { name: string; cwd: string },
  ask: (agent: Agent) => Promise<Answer>,
): Promise<Answer> {
  const agent = core.agents.launch({ name, cwd, listener: DEAF_LISTENER });
  const cancelDeadline = core.clock.after(AGENT_START_MS, () => agent.close());
  try {
    return await ask(agent);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal(
      "agent_unavailable",
      `The agent ${name} failed: ${describeError(error)}. If its own program has the session ` +
        "open, quit that first. Otherwise run homeward doctor.",
    );
  } finally {
    cancelDeadline();
    await agent.close();
  }
}
