import type { LoopbackModel } from "@homeward/testkit/loopback-model";
import type { Received, ScriptedAgent, Step } from "@homeward/testkit/scripted-agent";

/** What both the scripted agent and the loopback model can be told to do. */
type WitnessStep = Exclude<Step, { kind: "exit" | "stop" }>;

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
export interface Witness {
  on(text: string, ...steps: WitnessStep[]): void;
  release(gate: string): void;
  prompts(): { text: string; history: string[] }[];
}

export function combineWitnesses(agent: ScriptedAgent, model: LoopbackModel): Witness {
  return {
    on(text: string, ...steps: WitnessStep[]): void {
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
export function followWitnesses(agent: ScriptedAgent, model: LoopbackModel): () => Heard[] {
  let [ofAgent, ofModel] = [agent.received().length, model.prompts().length];
  return () => {
    const [received, prompts] = [agent.received(ofAgent), model.prompts().slice(ofModel)];
    ofAgent += received.length;
    ofModel += prompts.length;
    return [...received, ...prompts.map((prompt) => ({ ...prompt, kind: "prompt" as const }))];
  };
}
