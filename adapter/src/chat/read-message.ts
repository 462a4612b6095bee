import type { StoredMessage } from "../core/turns/message-store.ts";
import type { ChatParts } from "./chat-parts.ts";
import type { CommandCall, Effect } from "./commands/command-call.ts";
import { parseCommand } from "./commands/parse-command.ts";
import { runCommand } from "./commands/run-command.ts";
import { NONE_SELECTED } from "./commands/task-commands.ts";
import { labelOf } from "./label.ts";
import { unnamedThreadOf } from "./settings.ts";
import { contactOf, selectedTask } from "./tasks/registry.ts";

const MAX_WAITING_MESSAGES = 20;

/** Runs a received message as a command, or admits it to the thread that should answer it. */
export async function readMessage(chat: ChatParts, stored: StoredMessage): Promise<void> {
  const { context, core } = chat;
  const { message } = stored;

  function answer(text: string, effect: Effect = {}): void {
    const key = `answer:${message.id}`;
    context.database.transaction(() => {
      core.outbox.queue({
        key,
        text,
        kind: "notice",
        address: message.address,
        label: effect.label,
      });
      effect.change?.();
      core.messages.save(
        { ...stored, stage: { state: "answered", replyKey: key } },
        context.clock.now(),
      );
    });
  }

  const call = { chat, message, answer };
  const command = parseCommand(message.typed ?? "");
  if (command === undefined) return context.database.transaction(() => admit(call));
  // A write comes first, so that a full disk cannot have the daemon act again on every try.
  core.messages.save({ ...stored, reason: "Its command is running." }, context.clock.now());
  await runCommand(call, command);
}

/** This is where a turn's label is captured. Nothing that happens later changes it. */
function admit({ chat, message, answer }: CommandCall): void {
  const { context, core, settings } = chat;
  const task = settings.multiSession ? selectedTask(chat, message) : undefined;
  const thread = task?.thread ?? unnamedThreadOf(settings, message);
  const label = task && labelOf(task.name, message);
  if (settings.multiSession && task === undefined) {
    answer(NONE_SELECTED);
  } else if (task?.follows && !chat.trust.isNamed(message.sender.id)) {
    answer(`Task ${task.name} is a pull request's session, which only allowedUsers may reach.`);
  } else if (core.messages.unfinished(thread).length >= MAX_WAITING_MESSAGES) {
    const full = `${MAX_WAITING_MESSAGES} messages are waiting already, so this one was not taken.`;
    answer(`${full} Send it again later.`, { label });
  } else {
    if (task) chat.tasks.save({ ...task, contact: contactOf(message) });
    core.messages.save({ message, thread, label, stage: { state: "queued" } }, context.clock.now());
  }
}
