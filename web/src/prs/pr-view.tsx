import type { Schemas } from "@homeward/sdk";
import type { VNode } from "preact";
import { ExternalLink } from "../controls/external-link.tsx";
import { Icon } from "../controls/icon.tsx";
import { Notice } from "../controls/notice.tsx";
import { RelativeTime } from "../controls/relative-time.tsx";
import { Scrollable } from "../controls/scrollable.tsx";
import { Tag, type Tone } from "../controls/tag.tsx";
import { ViewTitle } from "../controls/view-title.tsx";
import { channelsStatus, findPr, sessionsById } from "../daemon/overview.ts";
import { hrefOf } from "../routing/route.ts";
import { nameOfPr } from "../states/pr-standing.ts";
import { PauseButton, ReleaseButton } from "../states/remedies.tsx";
import { SessionState, titleOf } from "../states/session-state.tsx";
import { words } from "../words/language.ts";
import { Outages } from "./outages.tsx";
import { CheckTags, standingOf, stateOfPr } from "./pr-marks.tsx";
import { Timeline } from "./timeline.tsx";

type WatchedPr = Schemas["WatchedPr"];

const STATE_TONES: Record<Schemas["PrState"] | "unknown", Tone> = {
  unknown: "neutral",
  open: "good",
  merged: "merged",
  closed: "neutral",
};

export function PrView({ url }: { url: string }): VNode {
  const pr = findPr.value(url);
  const unwatched = channelsStatus.data.value?.unwatched?.find((binding) => binding.url === url);
  const mayPause = pr && pr.sessionIds.length > 0 && stateOfPr(pr) === "open";
  return (
    <Scrollable class="view">
      <div class="column narrow">
        <div class="title-line">
          <ViewTitle>{pr ? pr.title || nameOfPr(pr) : url}</ViewTitle>
          {pr && (pr.paused || mayPause) && (
            <div class="buttons">
              <PauseButton pr={pr} />
            </div>
          )}
        </div>
        {pr && <LastSeen pr={pr} />}
        {unwatched && (
          <Notice tone="warn">{`${words.value.prs.unwatched} ${unwatched.why}`}</Notice>
        )}
        {!pr && !unwatched && <p class="notice">{words.value.prs.unseen}</p>}
        <Timeline url={pr?.url ?? url} />
      </div>
    </Scrollable>
  );
}

function LastSeen({ pr }: { pr: WatchedPr }): VNode {
  const text = words.value.prs;
  const { state, asOf } = standingOf(pr);
  return (
    <>
      <div class="facts">
        <span class="tags">
          <Tag tone={asOf ? "neutral" : STATE_TONES[state]}>
            <Icon name={state} />
            {text.states[state]}
          </Tag>
          <CheckTags pr={pr} />
        </span>
        <ExternalLink href={pr.url}>
          {nameOfPr(pr)}
          <Icon name="external" />
        </ExternalLink>
        {pr.head && (
          <span>
            <Icon name="commit" />
            {pr.head.slice(0, 7)}
          </span>
        )}
        {pr.seenAt && !asOf && (
          <span>
            {text.lastRead} <RelativeTime at={pr.seenAt} />
          </span>
        )}
      </div>
      <Outages prs={[pr]} />
      {pr.paused && (
        <Notice tone="warn" icon="pause">
          {text.pausedBy[pr.paused]}
        </Notice>
      )}
      {pr.unreadable && <Notice tone="bad">{pr.unreadable}</Notice>}
      <Followers ids={pr.sessionIds} />
    </>
  );
}

function Followers({ ids }: { ids: string[] }): VNode {
  const text = words.value.prs;
  return (
    <section>
      <h2 class="section-title">{text.followers}</h2>
      <ul class="rows card">
        {ids.length === 0 && <li class="row follower muted">{text.noFollower}</li>}
        {ids.map((sessionId) => {
          const session = sessionsById.value.get(sessionId);
          return (
            <li key={sessionId} class="row follower">
              <a class="row-link" href={hrefOf({ view: "sessions", sessionId })}>
                {session ? titleOf(session) : sessionId}
              </a>
              {session && <SessionState session={session} />}
              {session && <ReleaseButton session={session} />}
            </li>
          );
        })}
      </ul>
    </section>
  );
}
