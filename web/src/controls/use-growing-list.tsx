import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { words } from "../words/language.ts";

const PAGE_SIZE = 100;

/** The start of a long list, and an element for its end that adds more as it comes near. */
export function useGrowingList<Item>(items: Item[]): { shown: Item[]; more: VNode | null } {
  const [count, setCount] = useState(PAGE_SIZE);
  const hidden = items.length - count;
  return {
    shown: items.slice(0, count),
    more:
      hidden > 0 ? (
        <More key={count} hidden={hidden} grow={() => setCount(count + PAGE_SIZE)} />
      ) : null,
  };
}

function More({ hidden, grow }: { hidden: number; grow: () => void }): VNode {
  const element = useRef<HTMLParagraphElement>(null);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => {
      if (entries.some((entry) => entry.isIntersecting)) grow();
    });
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return (
    <p class="more" ref={element}>
      {words.value.shell.more(hidden)}
    </p>
  );
}
