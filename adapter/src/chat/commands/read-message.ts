import type { ChatState } from "../state/chat-state.ts";
import type { ChatSettings } from "../state/settings.ts";
import { contactOf, selectionOf } from "../tasks/registry.ts";
import type { StoredMessage } from "../turns/message-store.ts";
import { clear } from "./clear.ts";
import type { CommandCall, Effect } from "./command-call.ts";
import { decide } from "./decide.ts";
import { follow } from "./follow.ts";
import { type Command, parseCommand } from "./parse-command.ts";
import { runPress } from "./press.ts";
import { MAY_HAVE_RUN, parseShell, runShell } from "./shell.ts";
import { closeTask, createTask, listTasks, NONE_SELECTED, useTask } from "./task-commands.ts";

const MAX_WAITING_MESSAGES = 20;
const TASK_COMMANDS = new Set<Command["name"]>(["sessions", "new", "use", "close", "follow"]);

/** Runs a received message as a command, or admits it to the thread that should answer it. */
export async function readMessage(chat: ChatState, stored: StoredMessage): Promise<void> {
  const { context, conversations } = chat;
  const { message, stage } = stored;

  function answer(text: string, effect: Effect = {}): void {
    const key = `answer:${message.id}`;
    context.database.transaction(() => {
      conversations.outbox.queue({
        key,
        text,
        kind: effect.kind ?? "notice",
        address: message.address,
        label: effect.label,
      });
      effect.change?.();
      conversations.messages.save(
        { ...stored, stage: { state: "answered", replyKey: key } },
        context.clock.now(),
      );
    });
  }

  const call = { chat, message, answer };
  if (stage.state === "received" && stage.hasBegun) {
    return answer(`${MAY_HAVE_RUN} Homeward stopped before it had the result.`, stored);
  }
  if (stage.state === "received" && stage.press) return runPress(call, stage.press);
  const shellCommand = chat.settings.shell ? parseShell(message.typed ?? "") : undefined;
  if (shellCommand !== undefined) return runShell(call, stored, shellCommand);
  const command = parseCommand(message.typed ?? "");
  if (command === undefined) {
    if (message.attachments?.length) await conversations.attachments.fetch(message);
    return context.database.transaction(() => admit(call));
  }
  // A write comes first, so that a full disk cannot have the daemon act again on every try.
  conversations.messages.save(
    { ...stored, reason: "Its command is running." },
    context.clock.now(),
  );
  await runCommand(call, command);
}

/** This is where a turn's label is captured. Nothing that happens later changes it. */
function admit({ chat, message, answer }: CommandCall): void {
  const { context, conversations } = chat;
  const selection = selectionOf(chat, message);
  if (selection === undefined) {
    answer(NONE_SELECTED);
    return;
  }
  const { thread, task, label } = selection;
  if (task?.follows && !chat.trust.isNamed(message.sender.id)) {
    answer(`Task ${task.name} is a pull request's session, which only allowedUsers may reach.`);
  } else if (conversations.messages.unfinished(thread).length >= MAX_WAITING_MESSAGES) {
    const full = `${MAX_WAITING_MESSAGES} messages are waiting already, so this one was not taken.`;
    answer(`${full} Send it again later.`, { label });
  } else {
    if (task) chat.tasks.save({ ...task, contact: contactOf(message) });
    conversations.messages.save(
      { message, thread, label, stage: { state: "queued" } },
      context.clock.now(),
    );
  }
}

async function runCommand(call: CommandCall, command: Command): Promise<void> {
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

function helpText({ multiSession, isPublic, shell }: ChatSettings): string {
  const lines = [
    "Whatever you write goes to the coding agent, but for these commands:",
    multiSession && "/sessions: list your tasks",
    multiSession && "/session new NAME: begin a task, and select it",
    multiSession && "/session use NAME: select a task, or reopen it",
    multiSession && "/session close NAME: put a task away",
    multiSession && !isPublic && "/session follow PR NAME: make a pull request's session a task",
    "/clear: stop the agent, and begin again with a blank session",
    "/approve, /approve-always, /deny: answer a permission request",
    shell && !isPublic && "!COMMAND: run it in a shell, in the session's directory",
  ];
  return lines.filter(Boolean).join("\n");
}
