import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Icon } from "../controls/icon.tsx";
import { words } from "../words/language.ts";

const FOLDED_LINES = 12;
const FOLDED_CHARACTERS = 1200;

/** Shown as the agent got it, not as Markdown, which could hide part of it from a person. */
export function PromptView({ text, relayed }: { text: string; relayed: boolean }): VNode {
  const { you, delivered, showAll, showLess } = words.value.transcript;
  const [isOpen, setOpen] = useState(false);
  const start = text.slice(0, FOLDED_CHARACTERS).split("\n", FOLDED_LINES).join("\n");
  const isLong = start.length < text.trimEnd().length;
  return (
    <div class={relayed ? "prompt relayed" : "prompt typed"}>
      <h2>
        {relayed && <Icon name="delivered" />}
        {relayed ? delivered : you}
      </h2>
      <p>{isLong && !isOpen ? `${start.trimEnd()} …` : text}</p>
      {isLong && (
        <button type="button" class="text" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {isOpen ? showLess : showAll}
        </button>
      )}
    </div>
  );
}
