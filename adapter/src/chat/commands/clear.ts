import { forgetSession, isBusy, selectionOf } from "../tasks/registry.ts";
import { type CommandCall, withCause } from "./command-call.ts";
import { NONE_SELECTED } from "./task-commands.ts";

/** Gives the selected task, and no other, a blank session. It is also the way out of a stuck turn. */
export async function clear(call: CommandCall): Promise<void> {
  const selection = selectionOf(call.chat, call.message);
  if (selection === undefined) return call.answer(NONE_SELECTED);
  const { thread, task } = selection;
  if (task?.follows) {
    return call.answer(
      `Task ${task.name} is a pull request's own session, so it cannot be cleared. ` +
        `/session close ${task.name} stops following it.`,
    );
  }
  return clearThread(call, thread, task ? `task ${task.name}` : "the conversation");
}

function clearThread(call: CommandCall, thread: string, what: string): Promise<void> {
  const { chat } = call;
  const { daemons, scheduler, messages, threads } = chat.conversations;
  return scheduler.run(thread, async () => {
    const route = threads.route(thread);
    const closed = route && isBusy(chat, thread) ? await daemons.close(route) : undefined;
    if (closed && closed.outcome !== "ok" && closed.outcome !== "gone") {
      return call.answer(
        withCause(chat, `Could not stop ${what}, so it is not cleared.`, closed.message),
      );
    }
    call.answer(`Cleared ${what}. Your next message begins a new session.`, {
      change(): void {
        for (const stored of messages.unfinished(thread)) {
          const reason = "Its sender cleared the conversation.";
          messages.save({ ...stored, stage: { state: "dead" }, reason }, chat.context.clock.now());
          if (stored.stage.state === "running") chat.conversations.signal(stored, "cancelled");
        }
        forgetSession(chat, thread);
      },
    });
  });
}
