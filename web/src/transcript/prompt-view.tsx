import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Icon } from "../controls/icon.tsx";
import { words } from "../words/language.ts";
import { type Delivery, readDelivery } from "./read-delivery.ts";

const FOLDED_LINES = 8;
const FOLDED_CHARACTERS = 800;
const FOLDED_QUOTES = 4;
const CODE_LEAD_INS = new Set(["File", "Diff", "From its log"]);

interface PromptViewProps {
  text: string;
  relayed: boolean;
  background: boolean;
  /** Its turn has reached the agent. */
  wasGiven: boolean;
}

/** Unfolded, it is what the agent got. It is never Markdown, which could hide a part of that. */
export function PromptView({ text, relayed, background, wasGiven }: PromptViewProps): VNode {
  const { origins, showAll, showLess } = words.value.transcript;
  const event = wasGiven ? "relayed" : "undelivered";
  const origin = background ? "background" : relayed ? event : "typed";
  const [isOpen, setOpen] = useState(false);
  const delivery = useMemo(() => (relayed ? readDelivery(text) : undefined), [text, relayed]);
  const canUnfold = delivery !== undefined || shorten(text) !== text;
  return (
    <div class={`prompt ${origin}`}>
      <div class="prompt-head">
        <h2>
          {origin === "relayed" && <Icon name="delivered" />}
          {origins[origin]}
        </h2>
        {canUnfold && (
          <button
            type="button"
            class="text"
            aria-expanded={isOpen}
            onClick={() => setOpen(!isOpen)}
          >
            {isOpen ? showLess : showAll}
          </button>
        )}
      </div>
      {delivery && !isOpen ? <Digest {...delivery} /> : <p>{isOpen ? text : shorten(text)}</p>}
    </div>
  );
}

function Digest({ headline, quotes }: Delivery): VNode {
  const hidden = quotes.length - FOLDED_QUOTES;
  return (
    <>
      <p class="headline">{headline}</p>
      {quotes.slice(0, FOLDED_QUOTES).map(({ leadIn, text }, index) => (
        <figure key={index}>
          <figcaption>{leadIn}</figcaption>
          <blockquote class={CODE_LEAD_INS.has(leadIn) ? "code" : undefined}>
            {shorten(text)}
          </blockquote>
        </figure>
      ))}
      {hidden > 0 && <p class="muted">{words.value.shell.more(hidden)}</p>}
    </>
  );
}

function shorten(text: string): string {
  const start = text.slice(0, FOLDED_CHARACTERS).split("\n", FOLDED_LINES).join("\n");
  return start.length < text.trimEnd().length ? `${start.trimEnd().toWellFormed()} …` : text;
}
