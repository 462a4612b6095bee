import { noticesAfter } from "../../channels/notices.ts";
import type { DaemonAnswer } from "../../delivery/daemons.ts";
import type { ChatState } from "../state/chat-state.ts";
import type { Route } from "../turns/thread-store.ts";
import { noNews, readNews } from "../watch/read-news.ts";
import { recordNews } from "../watch/watch-thread.ts";

interface CaughtUp {
  isBusy: boolean;
  /** Call once the task is saved as open, in the same transaction. */
  record(): void;
}

/**
 * Reads a session that the chat was not watching. Its past replies and notices are skipped, but a
 * permission request that still waits is shown.
 */
export async function catchUp(chat: ChatState, route: Route): Promise<DaemonAnswer<CaughtUp>> {
  const start = { sessionId: route.sessionId, lastEventId: 0, wasHeard: true };
  const read = await readNews(chat.conversations.daemons, route, start);
  if (read.outcome !== "ok" && read.outcome !== "gone") return read;
  const news = read.outcome === "ok" ? read.value : noNews(start);

  function record(): void {
    recordNews(chat, route, news);
    const task = chat.tasks.inThread(route.thread);
    if (task?.follows === undefined) return;
    const seen = task.follows.noticeId;
    const noticeId = noticesAfter(chat.context.database, seen).at(-1)?.id ?? seen;
    chat.tasks.save({ ...task, follows: { ...task.follows, noticeId } });
  }

  const isBusy = news.asked.length > 0 || news.watch.runningTurn !== undefined;
  return { outcome: "ok", value: { isBusy, record } };
}
