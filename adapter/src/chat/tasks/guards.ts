import type { Task } from "../state/task-store.ts";

const MAX_OPEN_TASKS = 8;
const TASK_NAME = /^[A-Za-z0-9][A-Za-z0-9_-]{0,31}$/;

/** An owner's tasks, the most recently selected first. Each guard answers why not, if not. */
export interface OwnedTasks {
  tasks: Task[];
  isBusy(task: Task): boolean;
}

export function findTask({ tasks }: OwnedTasks, name: string): Task | undefined {
  return tasks.find((task) => task.name.toLowerCase() === name.toLowerCase());
}

export function whyNotAdd(owned: OwnedTasks, name: string): string | undefined {
  if (!TASK_NAME.test(name)) {
    return "A task's name is 1 to 32 ASCII letters, digits, _ or -, and starts with a letter or digit.";
  }
  const taken = findTask(owned, name);
  if (taken) return `You already have a task named ${taken.name}. Use it, or choose another name.`;
  return whyNoRoom(owned);
}

export function whyNotLeave(owned: OwnedTasks): string | undefined {
  return whyBusy(
    owned,
    owned.tasks.find((task) => task.state === "selected"),
  );
}

export function whyNotUse(owned: OwnedTasks, task: Task): string | undefined {
  const noRoom = task.state === "closed" ? whyNoRoom(owned) : undefined;
  return whyNotLeave(owned) ?? whyBusy(owned, task) ?? noRoom;
}

export function whyNotClose(owned: OwnedTasks, task: Task): string | undefined {
  if (task.state === "closed") return `Task ${task.name} is already closed.`;
  return whyBusy(owned, task) ?? whyBusy(owned, fallbackFor(owned, task));
}

/** The task that becomes selected when `closing` is closed. */
export function fallbackFor({ tasks }: OwnedTasks, closing: Task): Task | undefined {
  return closing.state === "selected" ? tasks.find((task) => task.state === "open") : undefined;
}

function whyNoRoom({ tasks }: OwnedTasks): string | undefined {
  if (tasks.filter((task) => task.state !== "closed").length < MAX_OPEN_TASKS) return undefined;
  return `You have ${MAX_OPEN_TASKS} open tasks, which is the limit. Close one first.`;
}

function whyBusy({ isBusy }: OwnedTasks, task: Task | undefined): string | undefined {
  if (task === undefined || !isBusy(task)) return undefined;
  return busyText(task);
}

export function busyText(task: Task): string {
  return `Task ${task.name} is busy: it is running or waiting for permission. Try again when it has finished.`;
}
