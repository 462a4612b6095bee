import type { Schemas } from "@homeward/sdk";
import type { VNode } from "preact";
import { EmptyState } from "../controls/empty-state.tsx";
import { Icon } from "../controls/icon.tsx";
import { Scrollable } from "../controls/scrollable.tsx";
import { Tag } from "../controls/tag.tsx";
import { useGrowingList } from "../controls/use-growing-list.tsx";
import { findPr, needs, sessionsById, watchedPrs } from "../daemon/overview.ts";
import { replaceRoute } from "../routing/navigation.ts";
import { hrefOf } from "../routing/route.ts";
import { useListKeys } from "../search/list-keys.ts";
import { matchSearch } from "../search/match.ts";
import { SearchBox } from "../search/search-box.tsx";
import { nameOfPr } from "../states/pr-standing.ts";
import { titleOf } from "../states/session-state.tsx";
import { words } from "../words/language.ts";
import { Outages } from "./outages.tsx";
import { CheckTags, stateOfPr } from "./pr-marks.tsx";

type WatchedPr = Schemas["WatchedPr"];

export function PrList({ search }: { search: string | undefined }): VNode {
  const text = words.value.prs;
  const { shown, more } = useGrowingList(arrangePrs(search ?? ""), search);
  const isEmpty = watchedPrs.value.length === 0;
  return (
    <Scrollable class="view">
      <section class="column" ref={useListKeys()}>
        <div class="title-line pr-tools">
          <h1>{text.title}</h1>
          <SearchBox
            label={text.search}
            hint={text.searchHint}
            value={search}
            onSearch={(typed) => replaceRoute({ view: "prs", search: typed })}
          />
        </div>
        <Outages prs={watchedPrs.value} />
        {shown.length === 0 ? (
          <EmptyState title={isEmpty ? text.empty : text.noMatch}>
            {isEmpty && <p>{text.emptyHint}</p>}
          </EmptyState>
        ) : (
          <ul class="rows card">
            {shown.map((pr) => (
              <PrRow key={`${pr.channel} ${pr.url}`} pr={pr} />
            ))}
          </ul>
        )}
        {more}
      </section>
    </Scrollable>
  );
}

/** An exact match first, then those that need a person, then those that have not ended. */
function arrangePrs(search: string): WatchedPr[] {
  const inNeed = new Set(needs.value.flatMap(({ prUrls }) => prUrls));
  return watchedPrs.value
    .flatMap((pr) => {
      const followers = pr.sessionIds.map((id) => sessionsById.value.get(id)?.title);
      const prs = [pr, ...pr.boundUrls.map((url) => ({ number: pr.number, url }))];
      const match = matchSearch(
        { texts: [pr.repository, ...followers], prs },
        search,
        findPr.value,
      );
      const hasEnded = ["merged", "closed"].includes(stateOfPr(pr));
      const rank = [match === "exact", inNeed.has(pr.url), !hasEnded, true].indexOf(true);
      return match ? { pr, rank } : [];
    })
    .sort((a, b) => a.rank - b.rank || b.pr.number - a.pr.number)
    .map(({ pr }) => pr);
}

function PrRow({ pr }: { pr: WatchedPr }): VNode {
  const text = words.value.prs;
  const state = stateOfPr(pr);
  const follower = sessionsById.value.get(pr.sessionIds[0] ?? "");
  const name = nameOfPr(pr);
  return (
    <li class={`row pr-row is-${state}`}>
      <Icon name={state} label={text.states[state]} />
      <a class="row-link" href={hrefOf({ view: "prs", url: pr.url })}>
        {pr.title || name}
      </a>
      <span class="pr-row-facts clipped">
        {pr.title && `${name} · `}
        {follower ? titleOf(follower) : text.noFollower}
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
