import type { Task } from "../state/task-store.ts";
import {
  busyText,
  fallbackFor,
  findTask,
  whyNotAdd,
  whyNotClose,
  whyNotLeave,
  whyNotUse,
} from "../tasks/guards.ts";
import { contactOf, newTask } from "../tasks/registry.ts";
import { newRoute } from "../turns/run-turns.ts";
import { catchUp } from "./catch-up.ts";
import { type CommandCall, ownedTasks, withCause } from "./command-call.ts";

const NO_SUCH_TASK = "You have no task of that name. /sessions all lists yours.";
export const NONE_SELECTED = "No task is selected. Send /session new NAME, or /session use NAME.";

export function listTasks(call: CommandCall, all: boolean): void {
  const { tasks, isBusy } = ownedTasks(call);
  const lines = tasks
    .filter((task) => all || task.state !== "closed")
    .toSorted((a, b) => a.name.localeCompare(b.name))
    .flatMap((task) => {
      const facts = [
        task.state,
        isBusy(task) && "busy",
        task.follows && `follows ${task.follows.prUrl}`,
      ];
      const requests = call.chat.permissions
        .inThread(task.thread)
        .map(({ requestId, title }) => `  waits for permission ${requestId}: ${title}`);
      return [`- ${task.name} (${facts.filter(Boolean).join(", ")})`, ...requests];
    });
  if (lines.length === 0) call.answer("You have no open tasks. /session new NAME begins one.");
  else call.answer(["Your tasks:", ...lines].join("\n"));
}

export async function createTask(call: CommandCall, name: string): Promise<void> {
  const { chat, message } = call;
  const owned = ownedTasks(call);
  const refusal = whyNotAdd(owned, name) ?? whyNotLeave(owned);
  if (refusal) return call.answer(refusal);
  const created = await chat.conversations.daemons.create(chat.settings);
  if (created.outcome !== "ok") {
    return call.answer(withCause(chat, `Task ${name} was not created.`, created.message));
  }
  const task = newTask(chat, message, name);
  call.answer(`Created and selected task ${name}.`, {
    change(): void {
      chat.conversations.threads.save(
        newRoute(chat.settings, task.thread, message.sender.id, created.value),
      );
      chat.conversations.threads.hold(task.thread, created.value);
      chat.tasks.save(task);
    },
  });
}

export async function useTask(call: CommandCall, name: string): Promise<void> {
  const owned = ownedTasks(call);
  const task = findTask(owned, name);
  if (task === undefined) return call.answer(NO_SUCH_TASK);
  if (task.state === "selected") return call.answer(`Task ${task.name} is already selected.`);
  const refusal = whyNotUse(owned, task);
  if (refusal) return call.answer(refusal);
  await call.chat.conversations.scheduler.run(task.thread, () => loadAndSelect(call, task));
}

/** Proves that the very session can be had. If not, the selection stays, and nothing replaces it. */
async function loadAndSelect(call: CommandCall, task: Task): Promise<void> {
  const { chat, message } = call;
  const failed = `Task ${task.name} could not be loaded, so your selection has not changed.`;
  const route = chat.conversations.threads.route(task.thread);
  if (route?.prompted) {
    const woken = await chat.conversations.daemons.resume(route);
    if (woken.outcome !== "ok") return call.answer(withCause(chat, failed, woken.message));
    chat.conversations.threads.hold(task.thread, woken.value);
  }
  const reopened = task.state === "closed" && route ? await catchUp(chat, route) : undefined;
  if (reopened && reopened.outcome !== "ok") {
    return call.answer(withCause(chat, failed, reopened.message));
  }
  if (reopened?.value.isBusy) return call.answer(busyText(task));
  call.answer(`Selected task ${task.name}.`, {
    change(): void {
      const current = chat.tasks.inThread(task.thread) ?? task;
      chat.tasks.save({ ...current, state: "selected", contact: contactOf(message) });
      reopened?.value.record();
    },
  });
}

export function closeTask(call: CommandCall, name: string): void {
  const owned = ownedTasks(call);
  const task = findTask(owned, name);
  const refusal = task && whyNotClose(owned, task);
  if (task === undefined || refusal) {
    call.answer(refusal ?? NO_SUCH_TASK);
    return;
  }
  const fallback = fallbackFor(owned, task);
  const next = fallback ? `Selected task ${fallback.name}.` : NONE_SELECTED;
  const closed = `Closed task ${task.name}.`;
  call.answer(task.state === "selected" ? `${closed} ${next}` : closed, {
    change(): void {
      call.chat.tasks.save({ ...task, state: "closed" });
      if (fallback) call.chat.tasks.save({ ...fallback, state: "selected" });
    },
  });
}
