import { parsePrReference } from "@homeward/base";
import type { Route } from "../../core/turns/thread-store.ts";
import { ownerOf } from "../settings.ts";
import { whyNotAdd, whyNotLeave } from "../tasks/guards.ts";
import { forgetSession, newTask } from "../tasks/registry.ts";
import type { Task } from "../tasks/task-store.ts";
import { catchUp } from "./catch-up.ts";
import { type CommandCall, standingOf } from "./command-call.ts";
import { findBoundSession } from "./find-bound-session.ts";

/** Makes a pull request's bound session one of the sender's tasks. */
export async function follow(call: CommandCall, pr: string, name: string): Promise<void> {
  const { chat, message } = call;
  const refusal = whyNotFollow(call);
  if (refusal) return call.answer(refusal);
  const reference = parsePrReference(pr);
  if (reference === undefined) {
    return call.answer("Name the pull request by its URL, as owner/name#123, or by its number.");
  }
  const bound = await findBoundSession(chat.context, reference);
  if ("problem" in bound) return call.answer(bound.problem);

  const earlier = chat.core.threads.routeTo(bound.session.sessionId);
  const holder = earlier && chat.tasks.inThread(earlier.thread);
  const conflict = whyNotTake(call, name, holder);
  if (conflict) return call.answer(conflict);

  const task = { ...newTask(chat, message, name), follows: { prUrl: bound.prUrl, noticeId: 0 } };
  const route: Route = {
    ...bound.session,
    thread: task.thread,
    prompted: true,
    startedBy: message.sender.id,
  };
  const caughtUp = await catchUp(chat, route);
  if (caughtUp.outcome !== "ok") {
    return call.answer(`That session cannot be read. ${caughtUp.message}`);
  }

  // The busy guards hold for the selection, but must not keep anyone from a session that needs them.
  const selects = !caughtUp.value.isBusy && whyNotLeave(standingOf(call)) === undefined;
  const next = selects
    ? "It is selected, so your messages go to it."
    : `/session use ${name} selects it.`;
  call.answer(`Task ${name} follows ${bound.prUrl}. ${next}`, {
    change(): void {
      if (holder) {
        forgetSession(chat, holder.thread);
        chat.tasks.remove(holder);
      }
      chat.core.threads.save(route);
      chat.tasks.save({ ...task, state: selects ? "selected" : "open" });
      caughtUp.value.record();
    },
  });
}

/** A bound session is private work, so its replies go only where one trusted person reads them. */
function whyNotFollow({ chat, message }: CommandCall): string | undefined {
  if (chat.settings.isPublic) return "/session follow is not available on a public channel.";
  if (!message.direct) return "/session follow works only in a direct chat.";
  if (chat.trust.isNamed(message.sender.id)) return undefined;
  return "/session follow is only for senders named in allowedUsers.";
}

/** A session belongs to one task. A closed one that holds it gives way, and frees its name. */
function whyNotTake(call: CommandCall, name: string, holder: Task | undefined): string | undefined {
  if (holder && holder.state !== "closed") {
    const isOwn = holder.owner === ownerOf(call.message);
    return `That session is already ${isOwn ? `your task ${holder.name}` : "someone else's task"}.`;
  }
  const standing = standingOf(call);
  const tasks = standing.tasks.filter(({ thread }) => thread !== holder?.thread);
  return whyNotAdd({ ...standing, tasks }, name);
}
