import type { TodoSchema } from "@gitbeaker/core";
import type { ChannelContext } from "../../channels/channel.ts";
import type { ChannelHost } from "../../chat/platform.ts";
import type { Message } from "../../chat/turns/message.ts";
import { CLOCK_SKEW_MS, type GitLabApi, readSince } from "./api.ts";
import { readMention } from "./mentions.ts";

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

/** When the channel first looked at its to-dos, and when it last read them all. */
interface Reading {
  firstMs: number;
  latestMs: number;
}

interface ReadingStore {
  /** The first call stores the present as both. */
  get(): Reading;
  noteRead(atMs: number): void;
}

function createReadingStore({ database, name, clock }: ChannelContext): ReadingStore {
  return {
    get(): Reading {
      const stored = database.get<Reading>(
        "SELECT first_ms AS firstMs, latest_ms AS latestMs FROM gitlab_readings WHERE channel = ?",
        name,
      );
      if (stored) return stored;
      const nowMs = clock.now();
      database.run("INSERT INTO gitlab_readings VALUES (?, ?, ?)", name, nowMs, nowMs);
      return { firstMs: nowMs, latestMs: nowMs };
    },
    noteRead(atMs: number): void {
      database.run("UPDATE gitlab_readings SET latest_ms = ? WHERE channel = ?", atMs, name);
    },
  };
}
