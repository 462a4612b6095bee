import type { Schemas } from "@homeward/sdk";
import { FIX, type News } from "../../channels/notices.ts";
import { oneLine } from "../../channels/untrusted-text.ts";
import type { TurnEnd } from "../../delivery/engine.ts";
import type { Subject } from "../forge/observation.ts";
import type { RunningDelivery } from "../inbox/delivery-store.ts";
import { type InboxEvent, isFeedback } from "../inbox/event.ts";
import { short } from "../kinds/kind.ts";

const MAX_REPLY_LENGTH = 200;
const MAX_SHAS_NAMED = 3;
const ASK_FOR_WORK = ["ci_failure", "merge_conflict"];

type EventOutcome = Schemas["EventOutcome"];

/** What came of a turn that the model answered. */
export function describeTurn({
  text,
  pushed,
  usage,
}: Extract<TurnEnd, { end: "answered" }>): EventOutcome {
  const reply = oneLine(
    /\S.*/.exec(text)?.[0].slice(0, 4 * MAX_REPLY_LENGTH) ?? "",
    MAX_REPLY_LENGTH,
  );
  const { tokens, cost } = usage ?? {};
  const used = [
    tokens && `${tokens.toLocaleString("en")} tokens`,
    cost && `${cost.amount.toFixed(cost.amount < 0.01 ? 4 : 2)} ${cost.currency}`,
  ].filter(Boolean);
  const parts = [
    pushed && describePushed(pushed),
    reply && `"${reply}"`,
    used.length > 0 && `(${used.join(", ")})`,
  ];
  const summary = parts.filter(Boolean).join(" ") || "The agent gave no reply.";
  return {
    summary: oneLine(summary, 2 * MAX_REPLY_LENGTH),
    reply: reply || undefined,
    pushed,
    usage,
  };
}

function describePushed({ count, commits }: Schemas["Pushed"]): string {
  // A push to a bare URL leaves no trace in the clone.
  if (count === 0) return "No push was seen.";
  const shas = commits.slice(0, MAX_SHAS_NAMED).map(({ sha }) => short(sha));
  return `Pushed ${shas.join(", ")}${count > shas.length ? ` and ${count - shas.length} more` : ""}.`;
}

/** Nothing for a turn that only took note of a push or a merge. */
export function newsOfFix(
  { id, sessionId }: RunningDelivery,
  { url, repository, number }: Subject,
  events: InboxEvent[],
  outcome: EventOutcome,
): News | undefined {
  const isWork = events.some(
    (event) => isFeedback(event) || ASK_FOR_WORK.includes(event.content.kind),
  );
  if (!isWork && !outcome.pushed?.count) return undefined;
  const what = [...new Set(events.map(({ content }) => content.kind))].join(", ");
  const text = `${repository}#${number} (${what}): ${outcome.summary}`;
  return { id: `${FIX}-${id}`, kind: FIX, text, prUrls: [url], sessionId, outcome };
}
