import { computed, effect } from "@preact/signals";
import { preference } from "../preference.ts";
import { chinese } from "./chinese.ts";
import { english } from "./english.ts";

const DICTIONARIES = { en: english, "zh-CN": chinese };

type Language = keyof typeof DICTIONARIES;

const chosen = preference("language");

export const language = computed((): Language => {
  const known = [chosen.value, ...navigator.languages].find((tag) => /^(en|zh)\b/.test(tag));
  return known?.startsWith("zh") ? "zh-CN" : "en";
});

export const words = computed(() => DICTIONARIES[language.value]);

effect(() => {
  document.documentElement.lang = language.value;
});

export function switchLanguage(): void {
  chosen.value = words.value.shell.otherLanguage.tag;
}
