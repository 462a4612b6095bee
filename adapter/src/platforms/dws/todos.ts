import { hash } from "node:crypto";
import { z } from "zod";
import type { ChannelHost } from "../../chat/platform.ts";
import type { Message } from "../../chat/turns/message.ts";
import type { Account } from "./account.ts";
import { writeAddress } from "./address.ts";
import { TODOS } from "./config.ts";
import { SAFE_ID } from "./read-message.ts";

const MAX_PAGES = 50;
const PROMPT =
  "The user has assigned you the DingTalk to-do that is quoted, or has changed it. Its details " +
  "are attached. Deal with it. Your reply is posted on it as a comment.";

const id = z.union([z.string(), z.int()]).transform(String);
const todoSchema = z.object({
  taskId: id.pipe(z.string().regex(SAFE_ID)),
  subject: z.string(),
  creatorId: id,
  creatorName: z.string().optional(),
  priority: z.unknown().optional(),
  dueTime: z.unknown().optional(),
  executorIds: z.unknown().optional(),
});
const pageSchema = z.object({ todoCards: z.array(z.unknown()), hasMore: z.boolean().optional() });

type Todo = z.output<typeof todoSchema>;

interface Known {
  /** Counts the scans that changed something, so that a to-do that is reopened gets a new id. */
  round: number;
  fingerprints: Record<string, string>;
}

/** Hands over each pending to-do that is new, reopened or changed. The first scan only looks. */
export async function scanTodos(
  account: Account,
  host: Pick<ChannelHost, "storage" | "receive" | "now">,
  signal: AbortSignal,
): Promise<void> {
  const todos = await listTodos(account, signal);
  const key = `todos:${account.profile}`;
  const stored = host.storage.get(key);
  const known: Known = stored === undefined ? { round: 0, fingerprints: {} } : JSON.parse(stored);
  const fingerprints: Known["fingerprints"] = {};
  for (const todo of todos) {
    // Neither comments nor the time of change count, or our own answer would start the next turn.
    const fingerprint = hash("sha256", JSON.stringify(todo)).slice(0, 16);
    const isNews = stored !== undefined && known.fingerprints[todo.taskId] !== fingerprint;
    const messageId = `todo:${todo.taskId}:${known.round}:${fingerprint}`;
    // One that is turned away stays news, and runs once its creator has been let in.
    if (isNews && !host.receive(toMessage(todo, messageId, host.now()))) continue;
    fingerprints[todo.taskId] = fingerprint;
  }
  if (stored === JSON.stringify({ round: known.round, fingerprints })) return;
  host.storage.set(key, JSON.stringify({ round: known.round + 1, fingerprints }));
}

async function listTodos({ cli }: Account, signal: AbortSignal): Promise<Todo[]> {
  const pending = ["--size", "20", "--status", "false", "--role-types", "executor"];
  const todos: Todo[] = [];
  for (let page = 1; page <= MAX_PAGES; page++) {
    const args = ["todo", "task", "list", "--page", String(page), ...pending];
    const { todoCards, hasMore } = await cli.run(args, pageSchema, signal);
    todos.push(...todoCards.flatMap((card) => todoSchema.safeParse(card).data ?? []));
    if (!hasMore) return todos;
  }
  // From a part of the list, to-dos that move into it would look new.
  throw new Error(
    `Over ${MAX_PAGES * 20} to-dos are pending. Finish some, or turn watchTodos off.`,
  );
}

function toMessage(todo: Todo, id: string, nowMs: number): Message {
  const { taskId, creatorId, creatorName = creatorId } = todo;
  return {
    id,
    sentAtMs: nowMs,
    thread: `todo:${taskId}`,
    groupId: TODOS,
    address: writeAddress({ kind: "todo", id: taskId }),
    sender: { id: creatorId, name: creatorName },
    prompt: PROMPT,
    // Others than its creator can edit it.
    quoted: todo.subject,
    attachments: [{ kind: "file", name: "todo.json", ref: `todo:${taskId}` }],
  };
}
