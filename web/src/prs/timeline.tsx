import { type Schemas, unwrap } from "@homeward/sdk";
import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { EmptyState } from "../controls/empty-state.tsx";
import { Failure } from "../controls/failure.tsx";
import { pollingClient } from "../daemon/client.ts";
import { isNoAnswer } from "../daemon/overview.ts";
import { createResource, keepIfSame, poll } from "../daemon/resource.ts";
import { Markdown } from "../markdown/markdown.tsx";
import { words } from "../words/language.ts";
import { EventItem } from "./event-item.tsx";

const PAGE_SIZE = 100;
const MOST_EVENTS = 1000;

interface History {
  events: Schemas["ChannelEvent"][];
  /** The turns of those events that have not begun. */
  queued: string[];
}

async function readHistory(pr: string, limit: number): Promise<History> {
  const daemon = pollingClient();
  const params = { query: { pr, limit } };
  const { events } = await unwrap(daemon.GET("/channels/events", { params }));
  const admitted = events.filter(({ reason }) => reason === "admitted");
  const queues = await Promise.all(
    [...new Set(admitted.flatMap(({ sessionId }) => sessionId ?? []))].map((id) =>
      daemon.GET("/session/{id}/queue", { params: { path: { id } } }),
    ),
  );
  const turns = queues.flatMap(({ data }) => data?.turns ?? []);
  return { events, queued: turns.map(({ promptId }) => promptId) };
}

export function Timeline({ url }: { url: string }): VNode {
  const text = words.value.prs;
  const limit = useSignal(PAGE_SIZE);
  const resource = useMemo(
    () =>
      createResource<History>(async (previous) =>
        keepIfSame(previous, await readHistory(url, limit.peek())),
      ),
    [url],
  );
  useEffect(() => poll(resource), [resource, limit.value]);
  const { events, queued = [] } = resource.data.value ?? {};
  const error = resource.error.value;

  function showOlder(): void {
    limit.value += PAGE_SIZE;
  }

  return (
    <section>
      <h2 class="section-title">{text.events}</h2>
      {!isNoAnswer(error) && <Failure error={error} />}
      {events?.length === 0 && (
        <EmptyState title={text.noEvents}>
          <p>{text.noEventsHint}</p>
        </EmptyState>
      )}
      <ol class="timeline" aria-label={text.events}>
        {events?.map((event) => (
          <EventItem
            key={event.id}
            event={event}
            isQueued={queued.includes(event.promptId ?? "")}
            onChange={resource.refresh}
          />
        ))}
      </ol>
      {events?.length === MOST_EVENTS && <Markdown text={text.oldest} />}
      {events?.length === limit.value && limit.value < MOST_EVENTS && (
        <button type="button" onClick={showOlder}>
          {text.older}
        </button>
      )}
    </section>
  );
}
