import { effect, type Signal, signal } from "@preact/signals";

/** A value that this browser remembers, and shares between its tabs. Empty means unset. */
export function preference(name: string): Signal<string> {
  const key = `homeward.${name}`;
  const value = signal(localStorage.getItem(key) ?? "");
  effect(() => {
    if (value.value === "") localStorage.removeItem(key);
    else localStorage.setItem(key, value.value);
  });
  addEventListener("storage", (event) => {
    if (event.key === key) value.value = event.newValue ?? "";
  });
  return value;
}
