import type { ChatSettings } from "../settings.ts";
import { clear } from "./clear.ts";
import type { CommandCall } from "./command-call.ts";
import { decide } from "./decide.ts";
import { follow } from "./follow.ts";
import type { Command } from "./parse-command.ts";
import { closeTask, createTask, listTasks, useTask } from "./task-commands.ts";

const TASK_COMMANDS = new Set<Command["name"]>(["sessions", "new", "use", "close", "follow"]);

export async function runCommand(call: CommandCall, command: Command): Promise<void> {
  if (TASK_COMMANDS.has(command.name) && !call.chat.settings.multiSession) {
    return call.answer(
      "Named tasks are off. multiSession: true in this channel's config turns them on.",
    );
  }
  switch (command.name) {
    case "help":
      return call.answer(helpText(call.chat.settings));
    case "misused":
      return call.answer(`Usage: ${command.usage}`);
    case "clear":
      return clear(call);
    case "decide":
      return decide(call, command.decision, command.requestId);
    case "sessions":
      return listTasks(call, command.all);
    case "new":
      return createTask(call, command.task);
    case "use":
      return useTask(call, command.task);
    case "close":
      return closeTask(call, command.task);
    case "follow":
      return follow(call, command.pr, command.task);
  }
}

function helpText({ multiSession, isPublic }: ChatSettings): string {
  const lines = [
    "Whatever you write goes to the coding agent, but for these commands:",
    multiSession && "/sessions: list your tasks",
    multiSession && "/session new NAME: begin a task, and select it",
    multiSession && "/session use NAME: select a task, or reopen it",
    multiSession && "/session close NAME: put a task away",
    multiSession && !isPublic && "/session follow PR NAME: make a pull request's session a task",
    "/clear: stop the agent, and begin again with a blank session",
    "/approve, /approve-always, /deny: answer a permission request",
  ];
  return lines.filter(Boolean).join("\n");
}
