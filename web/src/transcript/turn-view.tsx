import type { Schemas } from "@homeward/sdk";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { WithdrawButton } from "../states/remedies.tsx";
import { language, words } from "../words/language.ts";
import { PromptView } from "./prompt-view.tsx";
import { StepView } from "./step-view.tsx";
import type { Turn } from "./turns.ts";

interface TurnViewProps {
  sessionId: string;
  turn: Turn;
  isLinked: boolean;
}

export function TurnView({ sessionId, turn, isLinked }: TurnViewProps): VNode {
  const { prompt, promptId, state, hasStarted, steps } = turn;
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (isLinked) element.current?.scrollIntoView();
  }, [isLinked]);
  return (
    <div class={`turn is-${state}`} aria-current={isLinked} ref={element}>
      {prompt && <PromptView {...prompt} wasGiven={hasStarted} />}
      {steps.map((step, index) => (
        <StepView key={index} step={step} />
      ))}
      <div class="turn-outcome">
        <Outcome turn={turn} />
        {state === "queued" && !prompt?.background && (
          <WithdrawButton sessionId={sessionId} promptId={promptId} />
        )}
      </div>
    </div>
  );
}

function Outcome({ turn: { state, reason, usage, steps } }: { turn: Turn }): VNode | null {
  if (state === "completed") return usage ? <Usage {...usage} /> : null;
  const isAsking = steps.some(
    (step) => step.kind === "tool" && step.permission && !step.permission.answer,
  );
  if (state === "running" && isAsking) return null;
  return (
    <p>
      <strong>{words.value.transcript.turns[state]}</strong>
      {reason && ` · ${reason}`}
    </p>
  );
}

function Usage({ tokens, cost }: Schemas["Usage"]): VNode | null {
  const format = (value: number): string =>
    value.toLocaleString(language.value, { maximumFractionDigits: 4 });
  const parts = [
    tokens && words.value.transcript.tokens(format(tokens)),
    cost && `${format(cost.amount)} ${cost.currency}`,
  ].filter(Boolean);
  return parts.length > 0 ? <p>{parts.join(" · ")}</p> : null;
}
