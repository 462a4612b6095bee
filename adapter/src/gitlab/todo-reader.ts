import type { TodoSchema } from "@gitbeaker/core";
import type { ChannelContext } from "../channel-context.ts";
import type { ChannelHost } from "../chat/platform.ts";
import type { Message } from "../core/message.ts";
import type { GitLabApi } from "./api.ts";
import { readMention } from "./mentions.ts";
import { CLOCK_SKEW_MS, readSince } from "./read-since.ts";
import { createReadingStore } from "./reading-store.ts";

/** Hands the account's new mentions to the host. Only those that it stores are marked done. */
export function createTodoReader(
  api: GitLabApi,
  context: ChannelContext,
  host: ChannelHost,
): (me: string, signal: AbortSignal) => Promise<void> {
  const readings = createReadingStore(context);
  /** A to-do is listed at many polls, and its note need not be read again. */
  let alreadyRead = new Map<number, Message | undefined>();

  function list(state: "pending" | "done", sinceMs: number): Promise<TodoSchema[]> {
    return readSince(sinceMs, (paging) => api.todos.all({ state, ...paging }));
  }

  /**
   * An account's backlog of old mentions is left out. Recent to-dos that are done are not, because
   * a note of ours makes GitLab mark done all that we have on its subject, read or not.
   */
  async function listTodos(): Promise<TodoSchema[]> {
    const { firstMs, latestMs } = readings.get();
    const pending = await list("pending", firstMs - CLOCK_SKEW_MS);
    const done = await list("done", Math.max(firstMs, latestMs - CLOCK_SKEW_MS));
    return [...pending, ...done].sort((a, b) => a.id - b.id);
  }

  return async (me, signal) => {
    const askedAtMs = context.clock.now();
    const read = new Map<number, Message | undefined>();
    for (const todo of await listTodos()) {
      signal.throwIfAborted();
      const message = alreadyRead.has(todo.id)
        ? alreadyRead.get(todo.id)
        : await readMention(api, todo, me);
      read.set(todo.id, message);
      const isStored = message !== undefined && host.receive(message);
      if (isStored && todo.state === "pending") await api.todos.done({ todoId: todo.id });
    }
    alreadyRead = read;
    readings.noteRead(askedAtMs);
  };
}
