import { computed, signal } from "@preact/signals";
import type { VNode } from "preact";
import { language, words } from "../words/language.ts";
import { describeTime } from "../words/time.ts";

const TICK_MS = 5000;

const exactFormat = computed(
  () => new Intl.DateTimeFormat(language.value, { dateStyle: "medium", timeStyle: "medium" }),
);

const tick = signal(0);
setInterval(() => tick.value++, TICK_MS);

export function RelativeTime({ at }: { at: string }): VNode {
  // Reading the tick is what renders this again as time passes.
  tick.value;
  return (
    <time dateTime={at} title={exactFormat.value.format(new Date(at))}>
      {describeTime(Date.parse(at) - Date.now(), language.value) ?? words.value.shell.now}
    </time>
  );
}
