import type { ComponentChildren, VNode } from "preact";

interface EmptyStateProps {
  title: string;
  /** `h1` when it stands for a whole view. */
  level?: "h1" | "h2";
  children?: ComponentChildren;
}

export function EmptyState({ title, level: Heading = "h2", children }: EmptyStateProps): VNode {
  return (
    <div class="empty-state">
      <Heading>{title}</Heading>
      {children}
    </div>
  );
}
