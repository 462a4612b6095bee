import { type PrReference, parsePrReference, refersTo } from "@homeward/base";
import type { SessionAddress } from "../../delivery/daemons.ts";
import { createFollowers } from "../../delivery/followers.ts";
import type { ChatState } from "../state/chat-state.ts";
import { ownerOf } from "../state/settings.ts";
import type { Task } from "../state/task-store.ts";
import { whyNotAdd, whyNotLeave } from "../tasks/guards.ts";
import { forgetSession, newTask } from "../tasks/registry.ts";
import type { Route } from "../turns/thread-store.ts";
import { catchUp } from "./catch-up.ts";
import { type CommandCall, ownedTasks } from "./command-call.ts";

/** Makes a pull request's bound session one of the sender's tasks. */
export async function follow(call: CommandCall, pr: string, name: string): Promise<void> {
  const { chat, message } = call;
  const refusal = whyNotFollow(call);
  if (refusal) return call.answer(refusal);
  const reference = parsePrReference(pr);
  if (reference === undefined) {
    return call.answer("Name the pull request by its URL, as owner/name#123, or by its number.");
  }
  const bound = await findBoundSession(chat, reference);
  if ("problem" in bound) return call.answer(bound.problem);

  const earlier = chat.conversations.threads.routeTo(bound.session.sessionId);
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
  const selects = !caughtUp.value.isBusy && whyNotLeave(ownedTasks(call)) === undefined;
  const next = selects
    ? "It is selected, so your messages go to it."
    : `/session use ${name} selects it.`;
  call.answer(`Task ${name} follows ${bound.prUrl}. ${next}`, {
    change(): void {
      if (holder) {
        forgetSession(chat, holder.thread);
        chat.tasks.remove(holder);
      }
      chat.conversations.threads.save(route);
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
  const owned = ownedTasks(call);
  const tasks = owned.tasks.filter(({ thread }) => thread !== holder?.thread);
  return whyNotAdd({ ...owned, tasks }, name);
}

type Found = { session: SessionAddress; prUrl: string } | { problem: string };

/** The session that the pull request's events go to: its most recently active follower. */
async function findBoundSession(
  { context, conversations: { daemons } }: ChatState,
  reference: PrReference,
): Promise<Found> {
  const snapshot = await createFollowers(daemons, context.clock).refresh();
  const followers = (snapshot.byNumber.get(reference.number) ?? []).filter(({ address }) =>
    refersTo(reference, address),
  );
  const [first] = followers;
  if (first === undefined) {
    const unknown = `Not every session could be read, so try again. ${snapshot.causes.join(" ")}`;
    return { problem: snapshot.complete ? "No session is bound to that pull request." : unknown };
  }
  const other = followers.find(({ address }) => !refersTo(first.address, address));
  if (other) return { problem: `That could be ${first.url} or ${other.url}. Give its URL.` };

  const daemon = first.daemon === daemons.urls[0] ? undefined : first.daemon;
  return { session: { sessionId: first.sessionId, cwd: first.cwd, daemon }, prUrl: first.url };
}
