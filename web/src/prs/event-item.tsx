import { type Schemas, unwrap } from "@homeward/sdk";
import type { VNode } from "preact";
import { ActionButton } from "../controls/action-button.tsx";
import { ExternalLink } from "../controls/external-link.tsx";
import { Icon, type IconName } from "../controls/icon.tsx";
import { RelativeTime } from "../controls/relative-time.tsx";
import { Tag, type Tone } from "../controls/tag.tsx";
import { client } from "../daemon/client.ts";
import { hrefOf } from "../routing/route.ts";
import { SenderButtons, WithdrawButton } from "../states/remedies.tsx";
import { words } from "../words/language.ts";
import { CameOf } from "./came-of.tsx";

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
  /** Its session has it, and has not begun its turn. */
  isQueued: boolean;
  onChange: () => Promise<void>;
}

export function EventItem({ event, isQueued, onChange }: EventItemProps): VNode {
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
        <StateTag event={event} isQueued={isQueued} />
        <span>{wordFor(events.reasons, event.reason) ?? event.explanation}</span>
        {event.retryAt && (
          <span>
            {words.value.needs.retry} <RelativeTime at={event.retryAt} />
          </span>
        )}
        {event.generation > 1 && <Tag tone="neutral">{prs.replayed(event.generation - 1)}</Tag>}
        {sessionId && promptId && (
          <a href={hrefOf({ view: "sessions", sessionId, promptId })}>{prs.toTurn}</a>
        )}
      </div>
      {event.detail && <p class="event-detail">{event.detail}</p>}
      {event.outcome && <CameOf {...event.outcome} />}
      <div class="buttons event-remedy">
        <Remedy event={event} isQueued={isQueued} onChange={onChange} />
      </div>
    </li>
  );
}

/** Only a turn that was seen to end well counts as delivered. */
function StateTag({ event, isQueued }: Omit<EventItemProps, "onChange">): VNode {
  const { events, prs } = words.value;
  const { state, reason } = event;
  if (reason !== "admitted" && reason !== "unconfirmed")
    return <Tag tone={TONES[state]}>{events.states[state]}</Tag>;
  return <Tag tone="neutral">{prs.unfinished[isQueued ? "queued" : reason]}</Tag>;
}

function Remedy({ event, isQueued, onChange }: EventItemProps): VNode | null {
  const { id, state, reason, author, channel, sessionId, promptId, summary } = event;
  const text = words.value.remedies;

  async function replay(): Promise<void> {
    await unwrap(client().POST("/channels/replay", { body: { eventIds: [id] } }));
    await onChange();
  }

  if (reason === "sender_unapproved" && author) {
    return <SenderButtons sender={author} channel={channel} state="waiting" onChange={onChange} />;
  }
  if (isQueued && sessionId && promptId) {
    return (
      <WithdrawButton
        sessionId={sessionId}
        promptId={promptId}
        about={summary}
        onChange={onChange}
      />
    );
  }
  if (state !== "dead") return null;
  return (
    <ActionButton action={replay} aria-label={text.targeted(text.replay, summary)}>
      <Icon name="replay" />
      {text.replay}
    </ActionButton>
  );
}

/** Kinds and reasons are open lists, so the page may meet one that it has no word for. */
function wordFor(words: Record<string, string>, name: string): string | undefined {
  return words[name];
}
