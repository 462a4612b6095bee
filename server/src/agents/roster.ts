import { type Clock, describeError, SECOND_MS, within } from "@homeward/base";
import { AGENT_START_MS } from "../limits.ts";
import { Refusal, shuttingDown } from "../refusal.ts";
import {
  type Agent,
  type AgentListener,
  type AgentTransport,
  ChoiceError,
  type LaunchRequest,
  ModelError,
} from "./agent.ts";

const IGNORE_ALL: AgentListener = {
  update() {},
  exited() {},
  requestPermission: async () => ({ outcome: "cancelled" }),
};

type Consultation = Pick<LaunchRequest, "name" | "cwd" | "choice">;

/** The agents that are set up, apart from any session. */
export interface AgentRoster {
  readonly names: readonly string[];
  readonly defaultName: string | undefined;
  /** Those whose command can be found just now. */
  installed(): string[];
  /** The agent that a request means: the one that it names, or else the default. */
  choose(requested: string | undefined): string;
  /** Consults an agent for a request. Its failure is a refusal. */
  ask<Answer>(place: Consultation, question: (agent: Agent) => Promise<Answer>): Promise<Answer>;
  /** Ends the agents that are being asked. */
  stop(): Promise<void>;
}

interface AgentRosterOptions {
  agents: AgentTransport;
  defaultAgent: string | undefined;
  clock: Clock;
  stopping: AbortSignal;
}

export function createAgentRoster(options: AgentRosterOptions): AgentRoster {
  const { agents, defaultAgent, clock, stopping } = options;
  const { names } = agents;
  const defaultName = defaultAgent ?? names[0];
  const consulted = new Set<Agent>();

  function choose(requested: string | undefined): string {
    const name = requested ?? defaultName;
    if (name !== undefined && names.includes(name)) return name;
    const fault =
      name === undefined ? "No agent is set up." : `No agent is named ${JSON.stringify(name)}.`;
    const advice =
      names.length === 0
        ? "Add one under agents in the config file."
        : `The known agents are ${names.join(", ")}.`;
    throw new Refusal("agent_not_found", `${fault} ${advice}`);
  }

  async function ask<Answer>(
    place: Consultation,
    question: (agent: Agent) => Promise<Answer>,
  ): Promise<Answer> {
    if (stopping.aborted) throw shuttingDown();
    try {
      return await consultAgent({ agents, clock }, place, (agent) => {
        consulted.add(agent);
        return question(agent).finally(() => consulted.delete(agent));
      });
    } catch (error) {
      if (error instanceof Refusal) throw error;
      if (stopping.aborted) throw shuttingDown();
      if (error instanceof ChoiceError) throw choiceRefused(place.name, error);
      if (error instanceof ModelError)
        throw new Refusal("agent_unavailable", error.explain(place.name));
      throw new Refusal(
        "agent_unavailable",
        `The agent ${place.name} failed: ${describeError(error)}. If its own program has the ` +
          "session open, quit that first. Otherwise run homeward doctor.",
      );
    }
  }

  return {
    names,
    defaultName,
    installed: () => names.filter((name) => agents.isInstalled?.(name) ?? true),
    choose,
    ask,
    async stop() {
      await Promise.all([...consulted].map((agent) => agent.close()));
    },
  };
}

/** Starts an agent that belongs to no session, and ends it once `ask` has its answer. */
export async function consultAgent<Answer>(
  { agents, clock }: { agents: AgentTransport; clock: Clock },
  consultation: Consultation,
  ask: (agent: Agent) => Promise<Answer>,
): Promise<Answer> {
  const agent = agents.launch({ ...consultation, listener: IGNORE_ALL });
  try {
    const answers = await within(clock, AGENT_START_MS, Promise.all([ask(agent)]));
    if (answers !== undefined) return answers[0];
    throw new Error(`it gave no answer within ${AGENT_START_MS / SECOND_MS} seconds`);
  } finally {
    await agent.close();
  }
}

export function choiceRefused(name: string, { message }: ChoiceError): Refusal {
  return new Refusal("invalid_request", `The agent ${name} cannot be used so: ${message}.`);
}
