import type { Schemas } from "@homeward/sdk";
import type { VNode } from "preact";
import { Icon } from "../controls/icon.tsx";
import { language, words } from "../words/language.ts";

const COMMITS_SHOWN = 3;

/** What came of an event's turn. What the agent or git did not report is left out. */
export function CameOf({ reply, pushed, usage }: Schemas["EventOutcome"]): VNode {
  const text = words.value.prs;
  const commits = pushed?.commits.slice(0, COMMITS_SHOWN) ?? [];
  const { tokens, cost } = usage ?? {};
  const amount = cost?.amount.toLocaleString(language.value, { maximumSignificantDigits: 3 });
  const facts = [
    pushed && text.pushed(pushed.count),
    tokens !== undefined && text.tokens(tokens),
    cost && `${amount} ${cost.currency}`,
  ].filter(Boolean);
  return (
    <div class="event-detail came-of">
      {reply && <q>{reply}</q>}
      {commits.map(({ sha, subject }) => (
        <p key={sha} class="commit">
          <Icon name="commit" />
          <code>{sha.slice(0, 7)}</code>
          <span class="clipped">{subject}</span>
        </p>
      ))}
      {facts.length > 0 && <p>{facts.join(" · ")}</p>}
    </div>
  );
}
