import type { ComponentChildren, Ref, VNode } from "preact";

interface ScrollableProps {
  class: string;
  children: ComponentChildren;
  elementRef?: Ref<HTMLDivElement>;
}

/** A box that may overflow. It takes the focus, or a keyboard could not scroll it. */
export function Scrollable({ class: name, elementRef = null, children }: ScrollableProps): VNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: scrolling is the interaction.
    <div class={`scrollable ${name}`} tabIndex={0} ref={elementRef}>
      {children}
    </div>
  );
}

export function CodeBlock({ text }: { text: string }): VNode {
  return (
    <Scrollable class="code-block">
      <pre>{text}</pre>
    </Scrollable>
  );
}
