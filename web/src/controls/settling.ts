import { computed, signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";

/** Longer than a double click, and shorter than it takes to read what has taken a target's place. */
const SETTLE_MS = 500;

const changes = signal(0);

/** What lies under the pointer may just have changed, so no action button takes a click. */
export const isSettling = computed(() => changes.value > 0);

/** For a moment from now, or else until a moment after `change`. */
export async function settle(change?: Promise<void>): Promise<void> {
  changes.value++;
  try {
    await change;
  } finally {
    setTimeout(() => changes.value--, SETTLE_MS);
  }
}

/** For a target that comes by itself, and could catch a click that was meant for the last one. */
export function useSettling(target: string): void {
  useLayoutEffect(() => void settle(), [target]);
}
