import { describeError, SECOND_MS } from "@homeward/base";
import { noticesAfter } from "../../channels/notices.ts";
import { isDue, type Wait } from "../../delivery/retry.ts";
import { allEnded } from "../../delivery/scheduler.ts";
import type { ChatState } from "../state/chat-state.ts";
import type { Task } from "../state/task-store.ts";
import { hearsBackground, recipientOf, runningMessage } from "../tasks/recipient.ts";
import type { News } from "./read-news.ts";
import { extendSegment, type Preview, type Segment, streamIntoCard } from "./streaming.ts";
import { watchThread } from "./watch-thread.ts";

/** How long a session is left alone between looks, when the chat has no turn running in it. */
const REST_MS = { followed: 2 * SECOND_MS, own: 15 * SECOND_MS, afterFailure: 5 * SECOND_MS };

interface Watcher {
  /** Looks at each session that may have news for the chat. `due` skips those looked at lately. */
  look(which: "all" | "due"): Promise<void>;
}

interface Streams {
  preview: ((preview: Preview) => void) | undefined;
  streamsIntoCards: boolean;
}

export function createWatcher(chat: ChatState, { preview, streamsIntoCards }: Streams): Watcher {
  const { context, conversations } = chat;
  const rests = new Map<string, Wait & { failed: boolean }>();
  const segments = new Map<string, Segment>();

  async function lookAt(thread: string, task: Task | undefined): Promise<void> {
    const result = await watchThread(chat, thread);
    const nowMs = context.clock.now();
    if (result !== undefined && "outcome" in result) {
      if (!rests.get(thread)?.failed) {
        context.log.warn(
          { error: result.message },
          "Cannot read a session's events, and will retry",
        );
      }
      const notBeforeMs = nowMs + (result.retryAfterMs ?? REST_MS.afterFailure);
      rests.set(thread, { triedAtMs: nowMs, notBeforeMs, failed: true });
      return;
    }
    const notBeforeMs = nowMs + (task?.follows ? REST_MS.followed : REST_MS.own);
    rests.set(thread, { triedAtMs: nowMs, notBeforeMs, failed: false });
    if (result !== undefined) stream(thread, result);
  }

  function stream(thread: string, { writing }: News): void {
    const running = runningMessage(chat, thread);
    if (running === undefined || !(preview || streamsIntoCards)) return;
    const { segment, previews } = extendSegment(
      chat.dialect,
      running,
      segments.get(thread),
      writing,
    );
    segments.set(thread, segment);
    if (streamsIntoCards && writing.length > 0) streamIntoCard(chat, running, segment);
    try {
      for (const next of previews) preview?.(next);
    } catch (error) {
      context.log.warn({ error: describeError(error) }, "A channel could not show a preview");
    }
  }

  async function look(which: "all" | "due"): Promise<void> {
    // A permission request is shown only once, and must then say how to answer it.
    const { commandPrefix } = chat.settings;
    if (commandPrefix && commandPrefix() === undefined) return;
    const heard = chat.tasks.allOpen().filter((task) => hearsBackground(chat, task));
    for (const task of heard) passOnNotices(chat, task);
    const active = new Set([
      ...conversations.messages.threadsWith("admitted"),
      ...chat.permissions.threads(),
    ]);
    const tasks = new Map(heard.map((task) => [task.thread, task]));
    for (const thread of rests.keys())
      if (!active.has(thread) && !tasks.has(thread)) rests.delete(thread);
    for (const thread of segments.keys()) if (!active.has(thread)) segments.delete(thread);

    const due = [...new Set([...active, ...tasks.keys()])].filter((thread) => {
      if (conversations.scheduler.isRunning(thread)) return false;
      const rest = rests.get(thread);
      const isUrgent = which === "all" || active.has(thread);
      return (isUrgent && !rest?.failed) || isDue(rest, context.clock.now());
    });
    await allEnded(
      due.map((thread) =>
        conversations.scheduler.join(thread, () => lookAt(thread, tasks.get(thread))),
      ),
    );
  }

  return { look };
}

/** Tells a follower of the pull request's pauses and dead events. */
function passOnNotices({ context, conversations, tasks }: ChatState, task: Task): void {
  const { follows } = task;
  if (follows === undefined) return;
  const notices = noticesAfter(context.database, follows.noticeId);
  const last = notices.at(-1);
  if (last === undefined) return;
  const sessionId = conversations.threads.route(task.thread)?.sessionId;
  const { address, label } = recipientOf(task);
  context.database.transaction(() => {
    for (const notice of notices) {
      if (notice.news && !["paused", "dead"].includes(notice.news.kind)) continue;
      const isSamePr = notice.prUrl.toLowerCase() === follows.prUrl.toLowerCase();
      if (!isSamePr && notice.sessionId !== sessionId) continue;
      const key = `notice:${task.thread}:${notice.id}`;
      conversations.outbox.queue({ key, address, label, kind: "notice", text: notice.text });
    }
    tasks.save({ ...task, follows: { ...follows, noticeId: last.id } });
  });
}
