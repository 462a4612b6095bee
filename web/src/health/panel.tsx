import type { ComponentChildren, VNode } from "preact";
import { Notice } from "../controls/notice.tsx";

interface PanelProps {
  title: string;
  verdict?: VNode;
  problems?: string[];
  /** Its `Reading`s. */
  children: ComponentChildren;
}

export function Panel({ title, verdict, problems = [], children }: PanelProps): VNode {
  return (
    <section class="card panel" aria-label={title}>
      <div class="panel-head">
        <h2>{title}</h2>
        {verdict}
      </div>
      {problems.map((problem) => (
        <Notice key={problem} tone="warn">
          {problem}
        </Notice>
      ))}
      <dl>{children}</dl>
    </section>
  );
}

export function Reading({
  label,
  children,
}: {
  label: ComponentChildren;
  children: ComponentChildren;
}): VNode {
  return (
    <div class="reading">
      <dt>{label}</dt>
      <dd>{children}</dd>
    </div>
  );
}
