import type { Schemas } from "@homeward/sdk";
import type { ComponentChildren, VNode } from "preact";
import { Notice } from "../controls/notice.tsx";
import { attention } from "../daemon/overview.ts";
import { NeedItem } from "../needs/need-item.tsx";

interface PanelProps {
  title: string;
  verdict?: VNode;
  /** Its items on the list of what needs the user, each with its remedy. */
  faults?: Schemas["AttentionItem"][];
  /** What is wrong, and is not on that list yet. */
  problems?: string[];
  /** Its `Reading`s. */
  children?: ComponentChildren;
}

export function Panel({ title, verdict, faults = [], problems = [], children }: PanelProps): VNode {
  const dismissed = attention.data.value?.dismissed ?? [];
  return (
    <section class="card panel" aria-label={title}>
      <div class="panel-head">
        <h2>{title}</h2>
        {verdict}
      </div>
      {faults.length > 0 && (
        <ul>
          {faults.map((item) => (
            <NeedItem key={item.id} item={item} isDismissed={dismissed.includes(item)} />
          ))}
        </ul>
      )}
      {problems.map((problem) => (
        <Notice key={problem} tone="warn">
          {problem}
        </Notice>
      ))}
      {children && <dl>{children}</dl>}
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
