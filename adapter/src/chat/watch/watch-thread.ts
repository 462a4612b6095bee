import type { Failure } from "@homeward/sdk";
import type { Reply } from "../../core/outbox/outbox.ts";
import { endOf, turnKey } from "../../core/turns/follow-turn.ts";
import type { Route } from "../../core/turns/thread-store.ts";
import type { ChatParts } from "../chat-parts.ts";
import { mustCancel, presentPermission } from "../permissions/present.ts";
import { sendAnswer } from "../permissions/send-answer.ts";
import { attribute, hearsBackground, runningMessage } from "./attribution.ts";
import { type News, noNews, readNews } from "./read-news.ts";
import type { Watch } from "./watch-store.ts";

/**
 * Passes on what a thread's session has done since the last look. It must run in the thread's lane.
 * The place that it has read to moves in the same transaction as the messages that follow from it.
 */
export async function watchThread(
  chat: ChatParts,
  thread: string,
): Promise<News | Failure | undefined> {
  const { core } = chat;
  const route = core.threads.route(thread);
  // While a prompt's id is unknown, its turn would be taken for someone else's.
  if (route === undefined || core.messages.unfinished(thread)[0]?.stage.state === "sending") return;
  const watch = currentWatch(chat, route);
  const read = await readNews(core.daemons, route, watch);
  if (read.outcome === "gone") return noteClosed(chat, route, watch);
  if (read.outcome !== "ok") return read;

  const news = read.value;
  for (const { requestId } of news.asked.filter((asked) => mustCancel(chat, thread, asked))) {
    const answer = await sendAnswer(core.daemons, route, requestId, { outcome: "cancelled" });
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
      for (const reply of replies) core.outbox.queue(reply);
      recordNews(chat, route, news);
    });
  }
  return news;
}

export function recordNews(chat: ChatParts, route: Route, news: News): void {
  for (const request of chat.permissions.inThread(route.thread)) {
    const turnEnded = request.promptId !== undefined && news.endedTurns.includes(request.promptId);
    if (turnEnded || news.resolvedRequests.includes(request.requestId))
      chat.permissions.remove(request);
  }
  for (const request of news.asked) presentPermission(chat, route, request);
  chat.watches.save(route.thread, news.watch);
}

function currentWatch({ core, watches }: ChatParts, { thread, sessionId }: Route): Watch {
  const stored = watches.get(thread);
  const watch = stored?.sessionId === sessionId ? stored : { sessionId, lastEventId: 0 };
  const client = core.threads.held(thread).at(-1);
  if (client === undefined || client.clientId === watch.clientId) return watch;
  // A daemon without `durable` numbers a session's events afresh each time that it wakes it.
  const lastEventId = Math.min(watch.lastEventId, client.lastEventId ?? watch.lastEventId);
  return { ...watch, lastEventId, clientId: client.clientId };
}

/** The session has no stream: it was deleted, or its daemon streams only live ones. */
function noteClosed(chat: ChatParts, { thread }: Route, watch: Watch): News {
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
  chat: ChatParts,
  route: Route,
  endedTurns: string[],
): Promise<Reply[] | Failure> {
  const replies: Reply[] = [];
  for (const promptId of endedTurns) {
    const recipient = attribute(chat, route.thread, promptId);
    const isOwn = runningMessage(chat, route.thread)?.promptId === promptId;
    if (isOwn || typeof recipient === "string") continue;
    const turn = await chat.core.daemons.turn(route, promptId);
    if (turn.outcome === "gone") continue;
    if (turn.outcome !== "ok") return turn;
    const ending = endOf(turn.value);
    const { address, label } = recipient;
    const reply = { key: turnKey(route.sessionId, promptId), address, label };
    if (ending?.end === "reply") replies.push({ ...reply, kind: "markdown", text: ending.text });
    if (ending?.end === "fault") replies.push({ ...reply, kind: "notice", text: ending.reason });
  }
  return replies;
}
