import type { VNode } from "preact";
import { EmptyState } from "../controls/empty-state.tsx";
import { Icon } from "../controls/icon.tsx";
import { Scrollable } from "../controls/scrollable.tsx";
import { useSettling } from "../controls/settling.ts";
import { useGrowingList } from "../controls/use-growing-list.tsx";
import { attention, needs } from "../daemon/overview.ts";
import { words } from "../words/language.ts";
import { NeedItem } from "./need-item.tsx";

export function NeedsView(): VNode {
  const text = words.value.needs;
  const { shown, more } = useGrowingList(needs.value);
  useSettling(shown.map(({ id }) => id).join());
  const dismissed = attention.data.value?.dismissed ?? [];
  const isKnown = attention.data.value !== undefined && attention.error.value === undefined;
  return (
    <Scrollable class="view">
      <div class="column narrow">
        <h1>{words.value.shell.views.needs}</h1>
        {shown.length > 0 ? (
          <ul class="needs card">
            {shown.map((item) => (
              <NeedItem key={item.id} item={item} />
            ))}
          </ul>
        ) : (
          <EmptyState title={isKnown ? text.none : text.unknown}>
            {isKnown && <p>{text.noneHint}</p>}
          </EmptyState>
        )}
        {more}
        {dismissed.length > 0 && (
          <details class="fold dismissed">
            <summary>
              <Icon name="chevron" />
              {text.dismissed(dismissed.length)}
            </summary>
            <ul class="needs card">
              {dismissed.map((item) => (
                <NeedItem key={item.id} item={item} isDismissed />
              ))}
            </ul>
          </details>
        )}
      </div>
    </Scrollable>
  );
}
