import type { Schemas } from "@homeward/sdk";
import type { TargetedEvent, VNode } from "preact";
import { useState } from "preact/hooks";
import { ExternalLink } from "../controls/external-link.tsx";
import { useKeydown } from "../controls/use-keydown.ts";
import { findPr } from "../daemon/overview.ts";
import { PrMarks, standingOf, stateOfPr } from "../prs/pr-marks.tsx";
import { hrefOf } from "../routing/route.ts";
import { leadingPr } from "../states/pr-standing.ts";
import { words } from "../words/language.ts";

type Side = "above" | "below";

/** The pull request that most needs a look, and on hover or focus all of them. */
export function PrBadge({ prs }: { prs: Schemas["SessionPr"][] }): VNode | null {
  const [side, setSide] = useState<Side>();
  const leading = leadingPr(prs, standingOf);
  if (leading === undefined) return null;

  function open({ currentTarget }: TargetedEvent<HTMLElement>): void {
    setSide(currentTarget.getBoundingClientRect().top > innerHeight * 0.6 ? "above" : "below");
  }

  function closeUnless(isHeld: boolean): void {
    if (!isHeld) setSide(undefined);
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the links inside it take the focus.
    <span
      class="pr-badge"
      onMouseEnter={open}
      onFocusIn={open}
      onMouseLeave={(event) => closeUnless(event.currentTarget.matches(":has(:focus-visible)"))}
      onFocusOut={(event) => closeUnless(event.currentTarget.contains(event.relatedTarget as Node))}
    >
      <ExternalLink href={leading.url} class={`pr-chip is-${stateOfPr(leading)}`}>
        <PrMarks pr={leading} />
        {prs.length > 1 && <span class="pr-more">+{prs.length - 1}</span>}
      </ExternalLink>
      {side && <AllPrs prs={prs} side={side} onDismiss={() => setSide(undefined)} />}
    </span>
  );
}

interface AllPrsProps {
  prs: Schemas["SessionPr"][];
  side: Side;
  onDismiss: () => void;
}

function AllPrs({ prs, side, onDismiss }: AllPrsProps): VNode {
  useKeydown(({ key }) => key === "Escape" && onDismiss());
  return (
    <ul class={`all-prs ${side}`} aria-label={words.value.sessions.allPrs}>
      {prs.toReversed().map((pr) => (
        <li key={pr.url}>
          <ExternalLink href={pr.url} class={`is-${stateOfPr(pr)}`}>
            <PrMarks pr={pr} />
            <span class="clipped">{findPr.value(pr.url)?.title ?? pr.url}</span>
          </ExternalLink>
          <a href={hrefOf({ view: "prs", url: pr.url })}>{words.value.prs.events}</a>
        </li>
      ))}
    </ul>
  );
}
