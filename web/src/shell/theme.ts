import { effect } from "@preact/signals";
import { preference } from "../preference.ts";

const theme = preference("theme");

effect(() => {
  document.documentElement.dataset.theme = theme.value;
});

/** Switching back to what the system has follows the system again. */
export function switchTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (theme.value || system) === "dark" ? "light" : "dark";
  theme.value = next === system ? "" : next;
}
