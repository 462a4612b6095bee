import { type Schemas, unwrap } from "@homeward/sdk";
import { findDaemon } from "../home/find-daemon.ts";
import type { HomeOptions, JsonOptions } from "../options.ts";
import { print, printJson } from "../terminal/print.ts";
import { table } from "../terminal/table.ts";
import { prName, relativeTime } from "../terminal/words.ts";

interface EventsOptions extends HomeOptions, JsonOptions {
  pr?: string;
  state?: Schemas["EventState"];
  limit: number;
}

export async function events(options: EventsOptions): Promise<void> {
  const { pr, state, limit } = options;
  const params = { query: { pr, state, limit } };
  const list = await unwrap(findDaemon(options).client.GET("/channels/events", { params }));
  if (options.json) return printJson(list);
  if (list.events.length === 0) return print(pr || state ? "No such events." : "No events yet.");

  // The newest comes last, where a terminal leaves the eye.
  const rows = list.events.toReversed().map((event) => rowOf(event, Date.now()));
  print(table([["ID", "WHEN", "WHERE", "EVENT", "STATE", "WHY"], ...rows]).join("\n"));
  if (rows.length === limit) print(`These are the latest ${limit}; --limit shows more.`, "dim");
}

function rowOf(event: Schemas["ChannelEvent"], nowMs: number): string[] {
  return [
    String(event.id),
    relativeTime(event.detectedAt, nowMs),
    prName(event),
    event.author === undefined ? event.kind : `${event.kind} by ${event.author}`,
    event.state,
    [
      event.explanation,
      event.detail && `(${event.detail})`,
      event.retryAt && `Next try ${relativeTime(event.retryAt, nowMs)}.`,
    ]
      .filter(Boolean)
      .join(" "),
  ];
}
