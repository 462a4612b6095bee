import { type Client, type Schemas, unwrap } from "@homeward/sdk";
import { findDaemon } from "../home/find-daemon.ts";
import type { HomeOptions, JsonOptions } from "../options.ts";
import { print, printJson } from "../terminal/print.ts";
import { table } from "../terminal/table.ts";
import { prName, relativeTime } from "../terminal/words.ts";

interface EventsOptions extends HomeOptions, JsonOptions {
  pr?: string;
  state?: Schemas["EventState"];
  before?: number;
  limit: number;
}

/** The most that one request may ask for. */
const PAGE_EVENTS = 1000;

export async function events(options: EventsOptions): Promise<void> {
  const { pr, state, before, limit } = options;
  const events = await readEvents(findDaemon(options).client, options);
  if (options.json) return printJson({ events });
  if (events.length === 0)
    return print(pr || state || before ? "No such events." : "No events yet.");

  // The newest comes last, where a terminal leaves the eye.
  const rows = events.toReversed().map((event) => rowOf(event, Date.now()));
  print(table([["ID", "WHEN", "WHERE", "EVENT", "STATE", "WHY"], ...rows]).join("\n"));
  if (rows.length === limit) print(`For earlier ones, add: --before ${events.at(-1)?.id}`, "dim");
}

async function readEvents(
  client: Client,
  { pr, state, before, limit }: EventsOptions,
): Promise<Schemas["ChannelEvent"][]> {
  const events: Schemas["ChannelEvent"][] = [];
  while (events.length < limit) {
    const wanted = Math.min(PAGE_EVENTS, limit - events.length);
    const query = { pr, state, before: events.at(-1)?.id ?? before, limit: wanted };
    const page = await unwrap(client.GET("/channels/events", { params: { query } }));
    events.push(...page.events);
    if (page.events.length < wanted) break;
  }
  return events;
}

function rowOf(event: Schemas["ChannelEvent"], nowMs: number): string[] {
  return [
    String(event.id),
    relativeTime(event.detectedAt, nowMs),
    prName(event),
    event.author === undefined ? event.kind : `${event.kind} by ${event.author}`,
    event.state,
    [
      event.outcome?.summary ?? event.explanation,
      event.detail && `(${event.detail})`,
      event.retryAt && `Next try ${relativeTime(event.retryAt, nowMs)}.`,
    ]
      .filter(Boolean)
      .join(" "),
  ];
}
