import { isoTime, SECOND_MS } from "@homeward/base";
import { z } from "zod";
import { type Answer, success } from "../../../pulls/forge/answer.ts";
import { timeShape } from "../../../pulls/forge/time.ts";
import type { Http } from "../api/http.ts";
import { getAll } from "../api/pages.ts";
import { headerNumber } from "../api/rate-limits.ts";

/** A notification about an issue or a pull request. */
export interface Thread {
  id: string;
  reason: string;
  unread: boolean;
  updatedAtMs: number;
  lastReadAtMs: number | undefined;
  repository: string;
  number: number;
}

interface Listing {
  /** Undefined when nothing has changed since `lastModified`. */
  threads: Thread[] | undefined;
  lastModified: string | undefined;
  pollIntervalMs: number;
}

const SUBJECT_URL = /\/(?:issues|pulls)\/(\d{1,9})$/;

const notificationShape = z.object({
  id: z.string(),
  reason: z.string(),
  unread: z.boolean(),
  updated_at: timeShape,
  last_read_at: timeShape.nullish(),
  subject: z.object({ url: z.string().nullish() }).nullish(),
  repository: z.object({ full_name: z.string() }).nullish(),
});

const threadsShape = z.array(notificationShape).transform((page) => page.flatMap(toThread));

/** Read threads are listed too: the user may open one before we poll, or we may race a comment. */
export async function listThreads(
  http: Http,
  sinceMs: number,
  ifModifiedSince: string | undefined,
): Promise<Answer<Listing>> {
  // GitHub's `since` means "after", and its times have no fractions.
  const since = isoTime(sinceMs - SECOND_MS).replace(/\.\d+/, "");
  const path = `/notifications?all=true&since=${since}&per_page=50`;
  const headers: Record<string, string> =
    ifModifiedSince === undefined ? {} : { "if-modified-since": ifModifiedSince };
  const first = await http.rest(path, { headers });
  if (!first.ok) return first;

  const pollIntervalMs = (headerNumber(first.value.headers, "x-poll-interval") ?? 0) * SECOND_MS;
  if (first.value.status === 304) {
    return success({ threads: undefined, lastModified: ifModifiedSince, pollIntervalMs });
  }
  const threads = await getAll(http, path, threadsShape, first.value);
  if (!threads.ok) return threads;
  const lastModified = first.value.headers.get("last-modified") ?? undefined;
  return success({ threads: threads.value.reverse(), lastModified, pollIntervalMs });
}

export function markRead(http: Http, { id }: Thread): Promise<Answer<unknown>> {
  return http.rest(`/notifications/threads/${encodeURIComponent(id)}`, { method: "PATCH" });
}

/** Workflow runs, releases, discussions and alerts have another kind of address, or none. */
function toThread(notification: z.infer<typeof notificationShape>): Thread[] {
  const { id, reason, unread, subject, repository } = notification;
  const [, number] = SUBJECT_URL.exec(subject?.url ?? "") ?? [];
  if (number === undefined || !repository) return [];
  return [
    {
      id,
      reason,
      unread,
      updatedAtMs: notification.updated_at,
      lastReadAtMs: notification.last_read_at ?? undefined,
      repository: repository.full_name,
      number: Number(number),
    },
  ];
}
