import type { ComponentChildren, VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Icon, type IconName } from "../controls/icon.tsx";
import { Markdown } from "../markdown/markdown.tsx";
import { words } from "../words/language.ts";
import { type Step, statusOfCall, type ToolStep } from "./steps.ts";
import { readToolCall, type StepStatus } from "./tool-call.ts";
import { PictureView, ToolDetails } from "./tool-details.tsx";

const STATUS_ICONS: Record<Exclude<StepStatus, "unfinished">, IconName> = {
  pending: "pending",
  in_progress: "play",
  completed: "check",
  failed: "failing",
};

export function StepView({ step }: { step: Step }): VNode | null {
  const text = words.value.transcript;
  switch (step.kind) {
    case "message":
      return <Markdown text={step.text} />;
    case "thought":
      return (
        <Fold summary={text.thought}>
          <Markdown text={step.text} />
        </Fold>
      );
    case "tool":
      return <ToolFold step={step} />;
    case "picture":
      return <PictureView {...step.picture} />;
    case "plan":
      return (
        <ul class="plan" aria-label={text.plan}>
          {step.entries.map((entry, index) => (
            <li key={index}>
              <Status status={entry.status} />
              {entry.text}
            </li>
          ))}
        </ul>
      );
    case "restart":
      return (
        <p class="aside">
          <Icon name="replay" />
          {text.restarted}
        </p>
      );
  }
}

function ToolFold({ step }: { step: ToolStep }): VNode {
  const text = words.value.transcript;
  const { permission } = step;
  const call = useMemo(() => readToolCall(step.fields), [step.fields]);
  const verb = text.toolKinds[call.kind];
  const summary = (
    <>
      {!call.title.startsWith(`${verb} `) && <strong>{verb}</strong>}
      <code class="clipped">{call.title}</code>
      <Status status={statusOfCall(step)} />
      {permission?.answer && (
        <span class="aside">
          <Icon name="shield" />
          {text.answers[permission.answer]}
        </span>
      )}
    </>
  );
  return (
    <Fold summary={summary}>
      <ToolDetails call={call} />
    </Fold>
  );
}

function Status({ status }: { status: StepStatus }): VNode {
  const label = words.value.transcript.steps[status];
  if (status === "unfinished") return <span class="aside unfinished">{label}</span>;
  return <Icon name={STATUS_ICONS[status]} label={label} />;
}

/** What is folded is not rendered, since tool output is most of a transcript's bulk. */
function Fold({ summary, children }: { summary: ComponentChildren; children: VNode }): VNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <details class="fold" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <Icon name="chevron" />
        {summary}
      </summary>
      {isOpen && children}
    </details>
  );
}
