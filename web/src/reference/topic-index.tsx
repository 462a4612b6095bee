import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Icon } from "../controls/icon.tsx";
import { hrefOf } from "../routing/route.ts";
import { words } from "../words/language.ts";
import type { Contract } from "./contract.ts";

interface Entry {
  group: string;
  topic: string;
  label: string;
  method?: string;
  summary?: string;
}

export function TopicIndex({
  contract,
  current,
}: {
  contract: Contract;
  current: string | undefined;
}): VNode {
  const text = words.value.reference;
  const [filter, setFilter] = useState("");
  const entries = entriesOf(contract).filter((entry) =>
    Object.values(entry).join(" ").toLowerCase().includes(filter.trim().toLowerCase()),
  );
  return (
    <nav class="topic-index" aria-label={text.topics}>
      <label class="search">
        <Icon name="search" />
        <input
          type="search"
          aria-label={text.filter}
          placeholder={text.filter}
          onInput={(event) => setFilter(event.currentTarget.value)}
        />
      </label>
      <a href={hrefOf({ view: "api" })} aria-current={current === undefined && "page"}>
        {text.overview}
      </a>
      {[...Map.groupBy(entries, ({ group }) => group)].map(([group, members]) => (
        <div key={group}>
          <p class="section-title">{group}</p>
          {members.map(({ topic, label, method, summary }) => (
            <a
              key={topic}
              href={hrefOf({ view: "api", topic })}
              title={summary}
              aria-current={current === topic && "page"}
            >
              {method && <span class={`method is-${method}`}>{method}</span>}
              <span class="clipped">{label}</span>
            </a>
          ))}
        </div>
      ))}
    </nav>
  );
}

function entriesOf({ tags, operations, schemas }: Contract): Entry[] {
  const byProfile = tags.flatMap(({ name }) =>
    operations.filter((operation) => operation["x-profile"] === name),
  );
  return [
    ...byProfile.map(({ "x-profile": group, operationId, path, method, summary }) => ({
      group,
      topic: operationId,
      method,
      label: path,
      summary,
    })),
    ...[...schemas.keys()].sort().map((name) => ({
      group: words.value.reference.schemas,
      topic: name,
      label: name,
    })),
  ];
}
