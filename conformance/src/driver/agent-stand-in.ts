import type { LoopbackModel } from "@homeward/testkit/loopback-model";
import type { Received, ScriptedAgent, Step } from "@homeward/testkit/scripted-agent";

/** What both the scripted agent and the loopback model can be told to do. */
type SharedStep = Exclude<Step, { kind: "exit" | "stop" }>;

/** A model sees only prompts, and neither their `_meta` nor their directory. */
export interface HeardPrompt {
  kind: "prompt";
  text: string;
  history: string[];
  meta?: Record<string, unknown>;
  cwd?: string;
}

export type Heard = HeardPrompt | Exclude<Received, { kind: "prompt" }>;

/** Whichever of the agent and the model the daemon uses: cases script both, and read both. */
export interface AgentStandIn {
  on(text: string, ...steps: SharedStep[]): void;
  release(gate: string): void;
  prompts(): { text: string; history: string[] }[];
}

export function combineStandIns(agent: ScriptedAgent, model: LoopbackModel): AgentStandIn {
  return {
    on(text: string, ...steps: SharedStep[]): void {
      agent.on(text, ...steps);
      model.on(text, ...steps);
    },
    release(gate: string): void {
      agent.release(gate);
      model.release(gate);
    },
    prompts: () => [...agent.prompts(), ...model.prompts()],
  };
}

/** From now on. Each call of the result gives what has come since the last. */
export function followStandIns(agent: ScriptedAgent, model: LoopbackModel): () => Heard[] {
  let [ofAgent, ofModel] = [agent.received().length, model.prompts().length];
  return () => {
    const [received, prompts] = [agent.received(ofAgent), model.prompts().slice(ofModel)];
    ofAgent += received.length;
    ofModel += prompts.length;
    return [...received, ...prompts.map((prompt) => ({ ...prompt, kind: "prompt" as const }))];
  };
}
