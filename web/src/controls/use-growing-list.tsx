import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { words } from "../words/language.ts";

const PAGE_SIZE = 40;

/**
 * The start of a long list, and an element for its end that adds more as it comes into view.
 * Another `filter` starts it short again.
 */
export function useGrowingList<Item>(
  items: Item[],
  filter = "",
): { shown: Item[]; more: VNode | null } {
  const [grown, setGrown] = useState({ filter, count: PAGE_SIZE });
  const count = grown.filter === filter ? grown.count : PAGE_SIZE;
  const hidden = items.length - count;
  return {
    shown: items.slice(0, count),
    more:
      hidden > 0 ? (
        <More
          key={`${count} ${filter}`}
          hidden={hidden}
          grow={() => setGrown({ filter, count: count + PAGE_SIZE })}
        />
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
