import { type ReadonlySignal, type Signal, useSignal } from "@preact/signals";
import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

const NEAR_END_PX = 40;

interface PinnedScroll {
  ref: RefObject<HTMLDivElement | null>;
  isAtEnd: ReadonlySignal<boolean>;
  goToEnd(): void;
  /** For work that adds to the box's top, and would push down what is being read. */
  keepPlace(work: () => Promise<void>): Promise<void>;
}

/** Keeps a box at its end as its content grows, until the reader scrolls up or opens something. */
export function usePinnedScroll(startsPinned: boolean): PinnedScroll {
  const ref = useRef<HTMLDivElement>(null);
  const isAtEnd = useSignal(true);
  useLayoutEffect(() => (ref.current ? pin(ref.current, startsPinned, isAtEnd) : undefined), []);

  function goToEnd(): void {
    ref.current?.scrollTo(0, ref.current.scrollHeight);
    ref.current?.focus();
  }

  async function keepPlace(work: () => Promise<void>): Promise<void> {
    const first = ref.current?.querySelector(".turn");
    const topOfFirst = (): number => first?.getBoundingClientRect().top ?? 0;
    const before = topOfFirst();
    await work();
    requestAnimationFrame(() => ref.current?.scrollBy(0, topOfFirst() - before));
  }

  return { ref, isAtEnd, goToEnd, keepPlace };
}

function pin(box: HTMLElement, isPinned: boolean, isAtEnd: Signal<boolean>): () => void {
  let lastTop = box.scrollTop;
  const isNearEnd = (): boolean =>
    box.scrollHeight - box.scrollTop - box.clientHeight < NEAR_END_PX;

  function notePlace(): void {
    lastTop = box.scrollTop;
    isAtEnd.value = isPinned || isNearEnd();
  }

  // Growth also takes the box away from its end, so only a move upwards lets go.
  box.addEventListener("scroll", () => {
    isPinned = isNearEnd() || (isPinned && box.scrollTop >= lastTop);
    notePlace();
  });
  box.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element) || !target.closest("summary, [aria-expanded]")) return;
    if (box.scrollHeight > box.clientHeight) isPinned = false;
  });

  const observer = new ResizeObserver(() => {
    if (isPinned) box.scrollTop = box.scrollHeight;
    else isPinned = box.scrollHeight > box.clientHeight && isNearEnd();
    notePlace();
  });
  for (const element of [box, ...box.children]) observer.observe(element);
  return () => observer.disconnect();
}
