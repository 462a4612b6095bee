import type { LoopbackModel } from "@homeward/testkit/loopback-model";
import type { ScriptedAgent, Step } from "@homeward/testkit/scripted-agent";

/** What both the scripted agent and the loopback model can be told to do. */
type WitnessStep = Exclude<Step, { kind: "exit" | "stop" }>;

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
