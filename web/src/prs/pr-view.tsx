import { type Schemas, unwrap } from "@homeward/sdk";
import type { VNode } from "preact";
import { ActionButton } from "../controls/action-button.tsx";
import { ExternalLink } from "../controls/external-link.tsx";
import { Icon } from "../controls/icon.tsx";
import { Notice } from "../controls/notice.tsx";
import { Scrollable } from "../controls/scrollable.tsx";
import { Tag, type Tone } from "../controls/tag.tsx";
import { ViewTitle } from "../controls/view-title.tsx";
import { client } from "../daemon/client.ts";
import { channelsStatus, sessionsById, watchedByUrl } from "../daemon/overview.ts";
import { hrefOf } from "../routing/route.ts";
import { SessionState, titleOf } from "../states/session-state.tsx";
import { words } from "../words/language.ts";
import { CheckTags, stateOfPr } from "./pr-marks.tsx";
import { Timeline } from "./timeline.tsx";

type WatchedPr = Schemas["WatchedPr"];

const STATE_TONES: Record<Schemas["PrState"], Tone> = {
  open: "good",
  merged: "merged",
  closed: "neutral",
};

export function PrView({ url }: { url: string }): VNode {
  const pr = watchedByUrl.value.get(url);
  return (
    <Scrollable class="view">
      <div class="column narrow">
        <div class="title-line">
          <ViewTitle>{pr ? pr.title || `${pr.repository}#${pr.number}` : url}</ViewTitle>
          {pr && (pr.paused || stateOfPr(pr) === "open") && <PauseButton pr={pr} />}
        </div>
        {pr && <Standing pr={pr} />}
        {!pr && channelsStatus.data.value && <p class="notice">{words.value.prs.unwatched}</p>}
        <Timeline url={pr?.url ?? url} />
      </div>
    </Scrollable>
  );
}

function PauseButton({ pr }: { pr: WatchedPr }): VNode {
  const text = words.value.prs;
  const path = pr.paused ? "/channels/resume" : "/channels/pause";
  return (
    <div class="buttons">
      <ActionButton
        class={pr.paused ? "primary" : ""}
        action={() => unwrap(client().POST(path, { body: { pr: pr.url } }))}
      >
        <Icon name={pr.paused ? "play" : "pause"} />
        {pr.paused ? text.resume : text.pause}
      </ActionButton>
    </div>
  );
}

function Standing({ pr }: { pr: WatchedPr }): VNode {
  const text = words.value.prs;
  const state = stateOfPr(pr);
  return (
    <>
      <div class="facts">
        <span class="tags">
          <Tag tone={STATE_TONES[state]}>
            <Icon name={state} />
            {text.states[state]}
          </Tag>
          <CheckTags pr={pr} />
        </span>
        <ExternalLink href={pr.url}>
          {pr.repository}#{pr.number}
          <Icon name="external" />
        </ExternalLink>
        {pr.head && (
          <span>
            <Icon name="commit" />
            {pr.head.slice(0, 7)}
          </span>
        )}
      </div>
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
            </li>
          );
        })}
      </ul>
    </section>
  );
}
