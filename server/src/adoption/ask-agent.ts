import { describeError } from "@homeward/base";
import { consultAgent } from "../agents/consult-agent.ts";
import type { Core } from "../core.ts";
import type { Agent } from "../ports.ts";
import { Refusal, shuttingDown } from "../refusal.ts";

/** Consults an agent for a request. Its failure is a refusal, and a stop of the daemon ends it. */
export async function askAgent<Answer>(
  core: Core,
  place: { name: string; cwd: string },
  ask: (agent: Agent) => Promise<Answer>,
): Promise<Answer> {
  if (core.stopping) throw shuttingDown();
  try {
    return await consultAgent(core, place, (agent) => {
      core.consulted.add(agent);
      return ask(agent).finally(() => core.consulted.delete(agent));
    });
  } catch (error) {
    if (error instanceof Refusal) throw error;
    if (core.stopping) throw shuttingDown();
    throw new Refusal(
      "agent_unavailable",
      `The agent ${place.name} failed: ${describeError(error)}. If its own program has the ` +
        "session open, quit that first. Otherwise run homeward doctor.",
    );
  }
}
