import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { words } from "../words/language.ts";
import { PromptView } from "./prompt-view.tsx";
import { StepView } from "./step-view.tsx";
import type { Turn } from "./turns.ts";

export function TurnView({ turn, isLinked }: { turn: Turn; isLinked: boolean }): VNode {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (isLinked) element.current?.scrollIntoView();
  }, [isLinked]);
  return (
    <div class={`turn is-${turn.state}`} aria-current={isLinked} ref={element}>
      {turn.prompt?.background && <p class="muted">{turn.prompt.text}</p>}
      {turn.prompt && !turn.prompt.background && <PromptView {...turn.prompt} />}
      {turn.steps.map((step, index) => (
        <StepView key={index} step={step} />
      ))}
      <Outcome turn={turn} />
    </div>
  );
}

function Outcome({ turn: { state, cause, steps } }: { turn: Turn }): VNode | null {
  const text = words.value.transcript;
  if (state === "completed" && cause === "") return null;
  const isAsking = steps.some(
    (step) => step.kind === "tool" && step.permission && !step.permission.answer,
  );
  if (state === "running" && isAsking) return null;
  return (
    <p class="turn-outcome">
      <strong>{state === "completed" ? text.stoppedEarly : text.turns[state]}</strong> {cause}
    </p>
  );
}
