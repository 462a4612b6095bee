import type { ComponentChildren, VNode } from "preact";

export type Tone = "neutral" | "good" | "warn" | "bad" | "merged";

export function Tag({ tone, children }: { tone: Tone; children: ComponentChildren }): VNode {
  return <span class={`tag ${tone}`}>{children}</span>;
}
