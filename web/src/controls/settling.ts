import { signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";

/** Longer than a double click, and shorter than it takes to read what has taken a target's place. */
const SETTLE_MS = 500;

/** What lies under the pointer may just have changed, so no action button takes a click. */
export const isSettling = signal(false);

let timer: number | undefined;

export function settle(): void {
  isSettling.value = true;
  clearTimeout(timer);
  timer = setTimeout(() => {
    isSettling.value = false;
  }, SETTLE_MS);
}

/** For a target that comes by itself, and could catch a click that was meant for the last one. */
export function useSettling(target: string): void {
  useLayoutEffect(settle, [target]);
}
