import type { VNode } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { EmptyState } from "../controls/empty-state.tsx";
import { Icon } from "../controls/icon.tsx";
import { useGrowingList } from "../controls/use-growing-list.tsx";
import { findPr, needsBySession, sessions } from "../daemon/overview.ts";
import { replaceRoute } from "../routing/navigation.ts";
import { hrefOf, type SessionsRoute } from "../routing/route.ts";
import { useListKeys } from "../search/list-keys.ts";
import { SearchBox } from "../search/search-box.tsx";
import { words } from "../words/language.ts";
import { arrange } from "./arrange.ts";
import { SessionRow } from "./session-row.tsx";

export function SessionList({
  route,
  onStart,
}: {
  route: SessionsRoute;
  onStart: () => void;
}): VNode {
  const text = words.value.sessions;
  const Heading = route.sessionId === undefined ? "h1" : "h2";
  return (
    <section class="session-list" aria-labelledby="sessions-title" ref={useListKeys()}>
      <div class="list-tools">
        <Heading id="sessions-title">{words.value.shell.views.sessions}</Heading>
        <SearchBox
          label={text.search}
          hint={text.searchHint}
          value={route.search}
          onSearch={(search) => replaceRoute({ ...route, search })}
        />
        <button
          type="button"
          title={text.showArchived}
          aria-pressed={route.archived === true}
          onClick={() => replaceRoute({ ...route, archived: !route.archived })}
        >
          <Icon name="archive" />
          <span class="roomy">{text.showArchived}</span>
        </button>
        <button
          type="button"
          class="primary"
          title={words.value.newSession.title}
          onClick={onStart}
        >
          <Icon name="plus" />
          <span class="roomy">{words.value.newSession.title}</span>
        </button>
      </div>
      <Groups route={route} />
    </section>
  );
}

function Groups({ route }: { route: SessionsRoute }): VNode {
  const text = words.value.sessions;
  const { search, archived } = route;
  const listed = useMemo(
    () => arrange(sessions.value, { findPr: findPr.value, inNeed: needsBySession.value }, route),
    [sessions.value, findPr.value, needsBySession.value, search, archived],
  );
  const filter = hrefOf({ view: "sessions", search, archived });
  const { shown, more } = useGrowingList(listed, filter);
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => void box.current?.scrollTo(0, 0), [filter]);
  if (listed.length === 0) {
    const title = archived && !search ? text.noneArchived : text.noMatch;
    return <EmptyState title={title}>{search && <p>{text.noMatchHint}</p>}</EmptyState>;
  }
  return (
    <div class="list-groups" ref={box}>
      {[...Map.groupBy(shown, ({ group }) => group)].map(([group, rows]) => (
        <section key={group} aria-label={text.groups[group]}>
          <h2 class="group-title">
            {text.groups[group]}
            <span>{listed.filter((row) => row.group === group).length}</span>
          </h2>
          <ul class="rows">
            {rows.map(({ session }) => (
              <SessionRow
                key={session.sessionId}
                session={session}
                href={hrefOf({ view: "sessions", sessionId: session.sessionId, search, archived })}
                isOpen={session.sessionId === route.sessionId}
              />
            ))}
          </ul>
        </section>
      ))}
      {more}
    </div>
  );
}
