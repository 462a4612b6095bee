import type { RefObject } from "preact";
import { useRef } from "preact/hooks";
import { useKeydown } from "../controls/use-keydown.ts";

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

/** `/` goes to the list's search box, the arrows walk its rows, and Enter opens the first match. */
export function useListKeys(): RefObject<HTMLElement | null> {
  const list = useRef<HTMLElement>(null);
  useKeydown((event) => handleKey(event, list.current));
  return list;
}

function handleKey(event: KeyboardEvent, list: HTMLElement | null): void {
  const { key, target, ctrlKey, metaKey, altKey, isComposing } = event;
  if (!list || !(target instanceof HTMLElement)) return;
  if (ctrlKey || metaKey || altKey || isComposing) return;
  const stops = [...list.querySelectorAll<HTMLElement>("input, .row-link")];
  const from = stops.indexOf(target.closest(".row")?.querySelector(".row-link") ?? target);
  const step = STEPS[key];

  if (key === "/" && !target.closest("input, textarea, select, dialog")) stops[0]?.focus();
  else if (key === "Enter" && from === 0) stops[1]?.click();
  else if (step !== undefined && from !== -1) stops[from + step]?.focus();
  else return;
  event.preventDefault();
}
