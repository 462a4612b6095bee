import type { ChannelContext } from "../../channels/channel.ts";
import type { Message } from "../turns/message.ts";

/** How the owner was last seen, which is how a reply that nobody asked for is sent and labelled. */
export type Contact = Pick<Message, "sender" | "direct" | "address">;

export interface Task {
  /** The thread, which leads to the task's session. */
  thread: string;
  owner: string;
  name: string;
  state: "selected" | "open" | "closed";
  contact: Contact;
  /** Set when the session is a pull request's bound one. `noticeId` is the last notice passed on. */
  follows?: { prUrl: string; noticeId: number } | undefined;
}

export interface TaskStore {
  inThread(thread: string): Task | undefined;
  /** Closed ones too, the most recently selected first. */
  ownedBy(owner: string): Task[];
  allOpen(): Task[];
  closedBefore(timeMs: number): Task[];
  /** Saving a task as selected leaves the one that was selected open. */
  save(task: Task): void;
  remove(task: Task): void;
}

interface Row extends Pick<Task, "thread" | "owner" | "name" | "state"> {
  contact: string;
  follows: string | null;
}

export function createTaskStore({ database, clock }: ChannelContext, channel: string): TaskStore {
  function select(condition: string, ...values: (string | number)[]): Task[] {
    const sql = `SELECT * FROM tasks WHERE channel = ? AND ${condition}`;
    return database.all<Row>(sql, channel, ...values).map(toTask);
  }

  function save(task: Task): void {
    if (task.state === "selected") {
      database.run(
        "UPDATE tasks SET state = 'open' WHERE channel = ? AND owner = ? AND state = 'selected'",
        channel,
        task.owner,
      );
    }
    database.run(
      `INSERT INTO tasks VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7,
         iif(?5 = 'selected', (SELECT coalesce(max(recency), 0) + 1 FROM tasks
                               WHERE channel = ?1 AND owner = ?3), 0), ?8)
       ON CONFLICT (channel, thread) DO UPDATE SET
         state = ?5, contact = ?6, follows = ?7, recency = max(recency, excluded.recency),
         saved_ms = ?8`,
      channel,
      task.thread,
      task.owner,
      task.name,
      task.state,
      JSON.stringify(task.contact),
      task.follows ? JSON.stringify(task.follows) : null,
      clock.now(),
    );
  }

  return {
    inThread: (thread) => select("thread = ?", thread)[0],
    ownedBy: (owner) => select("owner = ? ORDER BY recency DESC", owner),
    allOpen: () => select("state != 'closed'"),
    closedBefore: (timeMs) => select("state = 'closed' AND saved_ms < ?", timeMs),
    save: (task) => database.transaction(() => save(task)),
    remove(task: Task): void {
      database.run("DELETE FROM tasks WHERE channel = ? AND thread = ?", channel, task.thread);
    },
  };
}

function toTask({ thread, owner, name, state, contact, follows }: Row): Task {
  return {
    thread,
    owner,
    name,
    state,
    contact: JSON.parse(contact),
    follows: follows === null ? undefined : JSON.parse(follows),
  };
}
