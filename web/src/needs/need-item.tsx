import { type Schemas, unwrap } from "@homeward/sdk";
import type { VNode } from "preact";
import { ActionButton } from "../controls/action-button.tsx";
import { RelativeTime } from "../controls/relative-time.tsx";
import { Tag } from "../controls/tag.tsx";
import { client } from "../daemon/client.ts";
import { findPr, sessionsById } from "../daemon/overview.ts";
import { hrefOf } from "../routing/route.ts";
import { nameOfPr } from "../states/pr-standing.ts";
import { titleOf } from "../states/session-state.tsx";
import { words } from "../words/language.ts";
import { NeedRemedies } from "./need-remedies.tsx";

const PRS_LINKED = 3;
const GRAVE_KINDS = ["storage", "daemon", "setup", "channel", "agent", "dead", "unreadable"];

type Item = Schemas["AttentionItem"];

export function NeedItem({ item, isDismissed }: { item: Item; isDismissed?: boolean }): VNode {
  const { needs, remedies } = words.value;
  const { id, kind, remedy, since, retryAt, sessionId = "" } = item;
  const session = sessionsById.value.get(sessionId);
  const cause = session ? item.cause.replace(sessionId, () => `“${titleOf(session)}”`) : item.cause;
  const [advice, command] = remedy.split(/(?<=: )(?=homeward )/);
  return (
    <li class="need">
      <div class="facts">
        <Tag tone={isDismissed ? "neutral" : toneOfNeed(kind)}>{labelOfNeed(kind)}</Tag>
        {session && (
          <a href={hrefOf({ view: "sessions", sessionId })}>
            <span class="clipped">{titleOf(session)}</span>
          </a>
        )}
        {item.prUrls.slice(0, PRS_LINKED).map((url) => (
          <PrLink key={url} url={url} />
        ))}
        {since && <RelativeTime at={since} />}
        {retryAt && (
          <span>
            {needs.retry} <RelativeTime at={retryAt} />
          </span>
        )}
      </div>
      <p lang="en">{cause}</p>
      <p lang="en" class="muted">
        {command ? advice : remedy}
        {command && <code>{remedy.slice(advice?.length)}</code>}
      </p>
      <div class="buttons">
        <NeedRemedies item={item} session={session} />
        {item.dismissible && !isDismissed && (
          <ActionButton
            aria-label={remedies.targeted(remedies.dismiss, cause)}
            action={() => unwrap(client().POST("/channels/dismiss", { body: { ids: [id] } }))}
          >
            {remedies.dismiss}
          </ActionButton>
        )}
      </div>
    </li>
  );
}

function PrLink({ url }: { url: string }): VNode {
  const pr = findPr.value(url);
  return (
    <a href={hrefOf({ view: "prs", url })}>
      <span class="clipped">{pr ? nameOfPr(pr) : url}</span>
    </a>
  );
}

/** Kinds are an open list. */
export function labelOfNeed(kind: string): string {
  const labels: Record<string, string> = words.value.needs.kinds;
  return labels[kind] ?? kind;
}

export function toneOfNeed(kind: string): "bad" | "warn" {
  return GRAVE_KINDS.includes(kind) ? "bad" : "warn";
}
