import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

const NEAR_END_PX = 40;

/** Keeps a box at its end as its content grows, until the reader scrolls up or opens something. */
export function usePinnedScroll(startsPinned: boolean): RefObject<HTMLDivElement | null> {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => (ref.current ? pin(ref.current, startsPinned) : undefined), []);
  return ref;
}

function pin(box: HTMLElement, isPinned: boolean): () => void {
  let lastTop = box.scrollTop;
  const isNearEnd = (): boolean =>
    box.scrollHeight - box.scrollTop - box.clientHeight < NEAR_END_PX;

  // Growth also takes the box away from its end, so only a move upwards lets go.
  box.addEventListener("scroll", () => {
    isPinned = isNearEnd() || (isPinned && box.scrollTop >= lastTop);
    lastTop = box.scrollTop;
  });
  box.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element) || !target.closest("summary, button")) return;
    if (box.scrollHeight > box.clientHeight) isPinned = false;
  });

  const observer = new ResizeObserver(() => {
    if (isPinned) box.scrollTop = box.scrollHeight;
    else isPinned = box.scrollHeight > box.clientHeight && isNearEnd();
    lastTop = box.scrollTop;
  });
  for (const element of [box, ...box.children]) observer.observe(element);
  return () => observer.disconnect();
}
