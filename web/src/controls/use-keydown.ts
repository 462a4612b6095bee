import { useLayoutEffect } from "preact/hooks";

/** Gives the first render's `onKey` every key pressed while the component is in the page. */
export function useKeydown(onKey: (event: KeyboardEvent) => void): void {
  // A plain effect runs after the paint, and would miss a key pressed before it.
  useLayoutEffect(() => {
    const listening = new AbortController();
    addEventListener("keydown", onKey, listening);
    return () => listening.abort();
  }, []);
}
