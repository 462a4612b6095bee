import { HOUR_MS } from "@homeward/base";
import { z } from "zod";
import type { ChannelContext } from "../../../channels/channel.ts";
import { timeShape } from "../../../pulls/forge/time.ts";
import type { Client } from "../client.ts";
import { type Mention, readMention, valueOrThrow } from "./mentions.ts";

/** Our clock and GitLab's may differ, so a look back in time goes this much further. */
const CLOCK_SKEW_MS = HOUR_MS;

const todoShape = z.looseObject({
  id: z.int(),
  state: z.string(),
  created_at: timeShape,
  target_url: z.string().nullish(),
});

type Todo = z.output<typeof todoShape>;

interface MentionTaker<Prepared> {
  /** Called once for each to-do. Undefined for a mention that is of no use. */
  prepare(mention: Mention): Promise<Prepared | undefined> | Prepared | undefined;
  /** Called at each poll that lists the to-do. True once it is on disk. */
  store(prepared: Prepared): boolean;
}

/** Hands over the account's new mentions, and marks done those that are stored. It throws. */
export function createTodoReader<Prepared>(
  client: Client,
  context: ChannelContext,
  { prepare, store }: MentionTaker<Prepared>,
): (me: string, signal?: AbortSignal) => Promise<void> {
  const readings = createReadingStore(context);
  /** A to-do is listed at many polls, and its note need not be read again. */
  let alreadyRead = new Map<number, Prepared | undefined>();

  async function list(state: "pending" | "done", sinceMs: number): Promise<Todo[]> {
    const isRecent = ({ created_at }: Todo): boolean => created_at >= sinceMs;
    return valueOrThrow(await client.list(`/todos?state=${state}`, todoShape, isRecent)).items;
  }

  /**
   * An account's backlog of old mentions is left out. Recent to-dos that are done are not, because
   * a note of ours makes GitLab mark done all that we have on its subject, read or not.
   */
  async function listTodos(): Promise<Todo[]> {
    const { firstMs, latestMs } = readings.get();
    const pending = await list("pending", firstMs - CLOCK_SKEW_MS);
    const done = await list("done", Math.max(firstMs, latestMs - CLOCK_SKEW_MS));
    return [...pending, ...done].sort((a, b) => a.id - b.id);
  }

  async function readOnce(todo: Todo, me: string): Promise<Prepared | undefined> {
    if (alreadyRead.has(todo.id)) return alreadyRead.get(todo.id);
    const mention = await readMention(client, todo, me);
    return mention && prepare(mention);
  }

  return async (me, signal) => {
    const askedAtMs = context.clock.now();
    const read = new Map<number, Prepared | undefined>();
    const failures = new Map<string | undefined, unknown>();
    for (const todo of await listTodos()) {
      signal?.throwIfAborted();
      // One that fails holds up only those of its own subject, which must keep their order.
      const subject = todo.target_url?.replace(/#.*/, "");
      if (failures.has(subject)) continue;
      try {
        const prepared = await readOnce(todo, me);
        read.set(todo.id, prepared);
        if (prepared === undefined || !store(prepared) || todo.state !== "pending") continue;
        valueOrThrow(await client.post(`/todos/${todo.id}/mark_as_done`));
      } catch (error) {
        failures.set(subject, error);
      }
    }
    alreadyRead = read;
    if (failures.size > 0) throw [...failures.values()][0];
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
