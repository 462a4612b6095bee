import type { Task } from "./task-store.ts";

const MAX_OPEN_TASKS = 8;
const TASK_NAME = /^[A-Za-z0-9][A-Za-z0-9_-]{0,31}$/;

/** An owner's tasks, the most recently selected first. Each guard answers why not, if not. */
export interface Standing {
  tasks: Task[];
  isBusy(task: Task): boolean;
}

export function findTask({ tasks }: Standing, name: string): Task | undefined {
  return tasks.find((task) => task.name.toLowerCase() === name.toLowerCase());
}

export function whyNotAdd(standing: Standing, name: string): string | undefined {
  if (!TASK_NAME.test(name)) {
    return "A task's name is 1 to 32 ASCII letters, digits, _ or -, and starts with a letter or digit.";
  }
  const taken = findTask(standing, name);
  if (taken) return `You already have a task named ${taken.name}. Use it, or choose another name.`;
  return whyNoRoom(standing);
}

export function whyNotLeave(standing: Standing): string | undefined {
  return whyBusy(
    standing,
    standing.tasks.find((task) => task.state === "selected"),
  );
}

export function whyNotUse(standing: Standing, task: Task): string | undefined {
  const noRoom = task.state === "closed" ? whyNoRoom(standing) : undefined;
  return whyNotLeave(standing) ?? whyBusy(standing, task) ?? noRoom;
}

export function whyNotClose(standing: Standing, task: Task): string | undefined {
  if (task.state === "closed") return `Task ${task.name} is already closed.`;
  return whyBusy(standing, task) ?? whyBusy(standing, fallbackFor(standing, task));
}

/** The task that becomes selected when `closing` is closed. */
export function fallbackFor({ tasks }: Standing, closing: Task): Task | undefined {
  return closing.state === "selected" ? tasks.find((task) => task.state === "open") : undefined;
}

function whyNoRoom({ tasks }: Standing): string | undefined {
  if (tasks.filter((task) => task.state !== "closed").length < MAX_OPEN_TASKS) return undefined;
  return `You have ${MAX_OPEN_TASKS} open tasks, which is the limit. Close one first.`;
}

function whyBusy({ isBusy }: Standing, task: Task | undefined): string | undefined {
  if (task === undefined || !isBusy(task)) return undefined;
  return busyText(task);
}

export function busyText(task: Task): string {
  return `Task ${task.name} is busy: it is running or waiting for permission. Try again when it has finished.`;
}
