import { type Schemas, unwrap } from "@homeward/sdk";
import type { VNode } from "preact";
import { ActionButton } from "../controls/action-button.tsx";
import { ExternalLink } from "../controls/external-link.tsx";
import { Icon, type IconName } from "../controls/icon.tsx";
import { RelativeTime } from "../controls/relative-time.tsx";
import { Tag, type Tone } from "../controls/tag.tsx";
import { client } from "../daemon/client.ts";
import { AllowButton } from "../health/allow-button.tsx";
import { hrefOf } from "../routing/route.ts";
import { words } from "../words/language.ts";

type ChannelEvent = Schemas["ChannelEvent"];

const ICONS: Record<ChannelEvent["kind"], IconName> = {
  comment: "comment",
  review: "review",
  opened: "open",
  review_requested: "review",
  assigned: "arrow",
  ci_failure: "failing",
  ci_passed: "passing",
  merge_conflict: "alert",
  behind_base: "alert",
  ready_to_merge: "check",
  head_change: "commit",
  state_change: "merged",
};

const TONES: Record<ChannelEvent["state"], Tone> = {
  waiting: "warn",
  delivered: "good",
  published: "good",
  ignored: "neutral",
  superseded: "neutral",
  retired: "neutral",
  dead: "bad",
};

interface EventItemProps {
  event: ChannelEvent;
  onChange: () => Promise<void>;
}

export function EventItem({ event, onChange }: EventItemProps): VNode {
  const { events, prs } = words.value;
  const { sessionId, promptId } = event;
  return (
    <li class="event">
      <span class="event-mark">
        <Icon name={ICONS[event.kind] ?? "alert"} />
      </span>
      <div class="event-head">
        <h3>
          <ExternalLink href={event.url}>
            {wordFor(events.kinds, event.kind) ?? event.kind}
          </ExternalLink>
        </h3>
        <span class="clipped">{event.author}</span>
        <RelativeTime at={event.detectedAt} />
      </div>
      <p class="event-summary">{event.summary}</p>
      <div class="event-outcome">
        <Tag tone={TONES[event.state]}>{events.states[event.state]}</Tag>
        <span>{wordFor(events.reasons, event.reason) ?? event.explanation}</span>
        {event.generation > 1 && <Tag tone="neutral">{prs.replayed(event.generation - 1)}</Tag>}
        {sessionId && promptId && (
          <a href={hrefOf({ view: "sessions", sessionId, promptId })}>{prs.toTurn}</a>
        )}
      </div>
      {event.detail && <p class="event-detail">{event.detail}</p>}
      <div class="event-remedy">
        <Remedy event={event} onChange={onChange} />
      </div>
    </li>
  );
}

function Remedy({ event, onChange }: EventItemProps): VNode | null {
  const { id, state, reason, author, channel } = event;

  async function replay(): Promise<void> {
    await unwrap(client().POST("/channels/replay", { body: { eventIds: [id] } }));
    await onChange();
  }

  if (reason === "sender_unapproved" && author) {
    return <AllowButton sender={author} channel={channel} />;
  }
  if (state !== "dead") return null;
  return (
    <ActionButton action={replay}>
      <Icon name="replay" />
      {words.value.prs.replay}
    </ActionButton>
  );
}

/** Kinds and reasons are open lists, so the page may meet one that it has no word for. */
function wordFor(words: Record<string, string>, name: string): string | undefined {
  return words[name];
}
