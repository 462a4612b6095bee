import { notAccessible } from "../accounts.ts";
import { subjectApiUrl } from "../addresses.ts";
import { type Call, notFound, type Route, refuse } from "../call.ts";
import { repositoryJson } from "../json.ts";
import type { Notification } from "../model.ts";
import type { State } from "../state.ts";
import { isSince, timestamp, wholeSecondMs } from "../time.ts";
import { paged } from "./paging.ts";

const MAX_PAGE_SIZE = 50;

function threadJson(state: State, thread: Notification): object {
  const { subject } = thread;
  return {
    id: String(thread.id),
    reason: thread.reason,
    unread: thread.unread,
    updated_at: timestamp(thread.updatedAtMs),
    last_read_at: timestamp(thread.lastReadAtMs),
    repository: repositoryJson(state, thread.repository),
    subject: {
      type: subject?.type ?? "CheckSuite",
      title: subject?.title ?? "CI workflow run failed",
      url: subject === undefined ? null : subjectApiUrl(state.addresses, subject),
    },
  };
}

function list(call: Call, threads: Notification[]): Response {
  const query = call.url.searchParams;
  const modifiedMs = wholeSecondMs(Math.max(0, ...threads.map((thread) => thread.updatedAtMs)));
  const headers = {
    "x-poll-interval": String(call.state.notificationIntervalSeconds),
    "last-modified": new Date(modifiedMs).toUTCString(),
  };
  if (Date.parse(call.headers.get("if-modified-since") ?? "") >= modifiedMs) {
    return new Response(null, { status: 304, headers });
  }
  const listed = threads
    .filter((thread) => thread.unread || query.get("all") === "true")
    .filter((thread) => isSince(thread.updatedAtMs, query.get("since")))
    .sort((a, b) => b.updatedAtMs - a.updatedAtMs);
  const toJson = (thread: Notification): object => threadJson(call.state, thread);
  return paged(call, listed, toJson, { maxSize: MAX_PAGE_SIZE, headers });
}

function markRead(state: State, threads: Notification[]): Response {
  const atMs = state.clock.now();
  for (const thread of threads) {
    Object.assign(thread, { unread: false, lastReadAtMs: atMs });
    state.happenings.push({ atMs, kind: "marked-read", subject: thread.subject });
  }
  return new Response(null, { status: 205 });
}

function markAllRead({ state, body }: Call, threads: Notification[]): Response {
  const untilMs = Date.parse(String(body.last_read_at)) || state.clock.now();
  const earlier = threads.filter((thread) => wholeSecondMs(thread.updatedAtMs) <= untilMs);
  return markRead(state, earlier);
}

function markOneRead({ state, params }: Call, threads: Notification[]): Response {
  const thread = threads.find(({ id }) => String(id) === params.id);
  return thread === undefined ? notFound() : markRead(state, [thread]);
}

/** Only a classic token, or the `gh` login's, may read notifications. */
function route(
  method: Route["method"],
  path: string,
  answer: (call: Call, threads: Notification[]) => Response,
): Route {
  function check(call: Call): Response {
    const { state, caller } = call;
    if (!["classic", "oauth"].includes(caller.kind)) return refuse(403, notAccessible(caller));
    const own = caller.login === state.login ? state.notifications : [];
    return answer(
      call,
      own.filter((thread) => thread.repository.reachable),
    );
  }
  return { method, path, answer: check };
}

export const notificationRoutes: Route[] = [
  route("get", "/notifications", list),
  route("patch", "/notifications/threads/:id", markOneRead),
  route("put", "/notifications", markAllRead),
];
