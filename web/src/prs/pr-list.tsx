import type { Schemas } from "@homeward/sdk";
import type { VNode } from "preact";
import { EmptyState } from "../controls/empty-state.tsx";
import { Icon } from "../controls/icon.tsx";
import { Scrollable } from "../controls/scrollable.tsx";
import { Tag } from "../controls/tag.tsx";
import { useGrowingList } from "../controls/use-growing-list.tsx";
import { sessionsById, watchedPrs } from "../daemon/overview.ts";
import { hrefOf } from "../routing/route.ts";
import { prNeedsPerson } from "../states/needs.ts";
import { titleOf } from "../states/session-state.tsx";
import { words } from "../words/language.ts";
import { CheckTags, stateOfPr } from "./pr-marks.tsx";

type WatchedPr = Schemas["WatchedPr"];

export function PrList(): VNode {
  const text = words.value.prs;
  const { shown, more } = useGrowingList(
    watchedPrs.value.toSorted((a, b) => rankOf(a) - rankOf(b) || b.number - a.number),
  );
  return (
    <Scrollable class="view">
      <div class="column">
        <h1>{text.title}</h1>
        {shown.length === 0 ? (
          <EmptyState title={text.empty}>
            <p>{text.emptyHint}</p>
          </EmptyState>
        ) : (
          <ul class="rows card">
            {shown.map((pr) => (
              <PrRow key={`${pr.channel} ${pr.url}`} pr={pr} />
            ))}
          </ul>
        )}
        {more}
      </div>
    </Scrollable>
  );
}

function rankOf(pr: WatchedPr): number {
  if (prNeedsPerson(pr)) return 0;
  return stateOfPr(pr) === "open" ? 1 : 2;
}

function PrRow({ pr }: { pr: WatchedPr }): VNode {
  const text = words.value.prs;
  const state = stateOfPr(pr);
  const follower = sessionsById.value.get(pr.sessionIds[0] ?? "");
  const name = `${pr.repository}#${pr.number}`;
  return (
    <li class={`row pr-row is-${state}`}>
      <Icon name={state} label={text.states[state]} />
      <a class="row-link" href={hrefOf({ view: "prs", url: pr.url })}>
        {pr.title || name}
      </a>
      <span class="pr-row-facts clipped">
        {name} · {follower ? titleOf(follower) : text.noFollower}
      </span>
      <span class="tags">
        {pr.deadEvents > 0 && (
          <Tag tone="bad">
            <Icon name="alert" />
            {text.dead(pr.deadEvents)}
          </Tag>
        )}
        {pr.unreadable && <Tag tone="bad">{text.unreadable}</Tag>}
        {pr.paused && (
          <Tag tone="warn">
            <Icon name="pause" />
            {text.paused}
          </Tag>
        )}
        {pr.waitingEvents > 0 && <Tag tone="neutral">{text.waiting(pr.waitingEvents)}</Tag>}
        <CheckTags pr={pr} />
      </span>
    </li>
  );
}
