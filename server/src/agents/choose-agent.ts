import type { Core } from "../core.ts";
import { Refusal } from "../refusal.ts";

/** The agent that a request means: the one that it names, or else the default. */
export function chooseAgent(core: Core, requested: string | undefined): string {
  const name = requested ?? core.defaultAgent;
  const { names } = core.agents;
  if (name !== undefined && names.includes(name)) return name;
  const fault =
    name === undefined ? "No agent is set up." : `No agent is named ${JSON.stringify(name)}.`;
  const advice =
    names.length === 0
      ? "Add one under agents in the config file."
      : `The known agents are ${names.join(", ")}.`;
  throw new Refusal("agent_not_found", `${fault} ${advice}`);
}
