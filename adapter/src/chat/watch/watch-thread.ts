import type { Failure } from "@homeward/sdk";
import { readTurn } from "../../delivery/engine.ts";
import type { Reply } from "../outbox/outbox.ts";
import { mustCancel, presentPermission } from "../permissions/permissions.ts";
import type { ChatState } from "../state/chat-state.ts";
import type { Watch } from "../state/watch-store.ts";
import { attribute, hearsBackground, runningMessage } from "../tasks/recipient.ts";
import { turnKey, whyNoReply } from "../turns/run-turns.ts";
import type { Route } from "../turns/thread-store.ts";
import { type News, noNews, readNews } from "./read-news.ts";

/**
 * Passes on what a thread's session has done since the last look. It must run in the thread's line.
 * The place that it has read to moves in the same transaction as the messages that follow from it.
 */
export async function watchThread(
  chat: ChatState,
  thread: string,
): Promise<News | Failure | undefined> {
  const { conversations } = chat;
  const route = conversations.threads.route(thread);
  // While a prompt's id is unknown, its turn would be taken for someone else's.
  if (
    route === undefined ||
    conversations.messages.unfinished(thread)[0]?.stage.state === "sending"
  )
    return;
  const watch = currentWatch(chat, route);
  const read = await readNews(conversations.daemons, route, watch);
  if (read.outcome === "gone") return noteClosed(chat, route, watch);
  if (read.outcome !== "ok") return read;

  const news = read.value;
  for (const { requestId } of news.asked.filter((asked) => mustCancel(chat, thread, asked))) {
    const answer = await conversations.daemons.answerPermission(route, requestId, {
      outcome: { outcome: "cancelled" },
    });
    if (answer.outcome === "unavailable") return answer;
    chat.context.log.warn(
      { sessionId: route.sessionId },
      "Cancelled a permission request that no task owns",
    );
  }
  const task = chat.tasks.inThread(thread);
  news.watch.wasHeard = task !== undefined && hearsBackground(chat, task);
  const replies = await backgroundReplies(chat, route, watch.wasHeard ? news.endedTurns : []);
  if (!Array.isArray(replies)) return replies;
  if (JSON.stringify(news.watch) !== JSON.stringify(chat.watches.get(thread))) {
    chat.context.database.transaction(() => {
      for (const reply of replies) conversations.outbox.queue(reply);
      recordNews(chat, route, news);
    });
  }
  return news;
}

export function recordNews(chat: ChatState, route: Route, news: News): void {
  for (const request of chat.permissions.inThread(route.thread)) {
    const turnEnded = request.promptId !== undefined && news.endedTurns.includes(request.promptId);
    if (turnEnded || news.resolvedRequests.includes(request.requestId))
      chat.permissions.remove(request);
  }
  for (const request of news.asked) presentPermission(chat, route, request);
  chat.watches.save(route.thread, news.watch);
}

function currentWatch({ conversations, watches }: ChatState, { thread, sessionId }: Route): Watch {
  const stored = watches.get(thread);
  const watch = stored?.sessionId === sessionId ? stored : { sessionId, lastEventId: 0 };
  const client = conversations.threads.held(thread).at(-1);
  if (client === undefined || client.clientId === watch.clientId) return watch;
  // A daemon without `durable` numbers a session's events afresh each time that it wakes it.
  const lastEventId = Math.min(watch.lastEventId, client.lastEventId ?? watch.lastEventId);
  return { ...watch, lastEventId, clientId: client.clientId };
}

/** The session has no stream: it was deleted, or its daemon streams only live ones. */
function noteClosed(chat: ChatState, { thread }: Route, watch: Watch): News {
  const news = noNews({ ...watch, lastEventId: 0, runningTurn: undefined });
  const waiting = chat.permissions.inThread(thread);
  if (waiting.length === 0 && watch.lastEventId === 0) return news;
  chat.context.database.transaction(() => {
    for (const request of waiting) chat.permissions.remove(request);
    chat.watches.save(thread, news.watch);
  });
  return news;
}

async function backgroundReplies(
  chat: ChatState,
  route: Route,
  endedTurns: string[],
): Promise<Reply[] | Failure> {
  const replies: Reply[] = [];
  for (const promptId of endedTurns) {
    const recipient = attribute(chat, route.thread, promptId);
    const isOwn = runningMessage(chat, route.thread)?.promptId === promptId;
    if (isOwn || typeof recipient === "string") continue;
    const turn = await readTurn(chat.conversations.daemons, route, promptId);
    if (turn.end === "unread") return turn.failure;
    if (turn.end === "forgotten" || turn.end === "pending") continue;
    const { address, label } = recipient;
    const reply = { key: turnKey(route.sessionId, promptId), address, label };
    if (turn.end === "answered") replies.push({ ...reply, kind: "markdown", text: turn.text });
    else replies.push({ ...reply, kind: "notice", text: whyNoReply(turn) });
  }
  return replies;
}
