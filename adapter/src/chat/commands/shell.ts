import { MINUTE_MS } from "@homeward/base";
import type { Schemas } from "@homeward/sdk";
import { visible } from "../../channels/untrusted-text.ts";
import type { DaemonAnswer } from "../../delivery/daemons.ts";
import { selectionOf } from "../tasks/registry.ts";
import type { StoredMessage } from "../turns/message-store.ts";
import { newRoute } from "../turns/run-turns.ts";
import type { Route } from "../turns/thread-store.ts";
import type { CommandCall } from "./command-call.ts";
import { NONE_SELECTED } from "./task-commands.ts";

const MAX_COMMAND_LENGTH = 10_000;
const MAX_ECHO_LENGTH = 200;
/** Whoever wrote an older one has gone, and would not expect it to run now. */
const MAX_AGE_MS = 10 * MINUTE_MS;
export const MAY_HAVE_RUN = "The command may have run, so it is not run again.";

/** The command in `!command`. `!!` is an exclamation, and `![` an image. */
export function parseShell(typed: string): string | undefined {
  return /^!(?![![])\s*(\S.*)$/s.exec(typed.trim())?.[1]?.replace(/\r\n?/g, "\n");
}

function whyNotRun({ chat, message }: CommandCall, command: string): string | undefined {
  if (chat.settings.isPublic) return "!command is not available on a public channel.";
  if (!message.direct) return "!command works only in a direct chat.";
  if (!chat.trust.isNamed(message.sender.id)) {
    return "!command is only for senders named in allowedUsers.";
  }
  if (command.length > MAX_COMMAND_LENGTH) return "A command may have 10,000 characters.";
  const isStale = chat.context.clock.now() - message.sentAtMs > MAX_AGE_MS;
  return isStale
    ? "This command is over ten minutes old, so it was not run. Send it again."
    : undefined;
}

/** Runs it in the selected task's directory. The agent hears nothing of it. */
export async function runShell(
  call: CommandCall,
  stored: StoredMessage,
  command: string,
): Promise<void> {
  const { chat, message } = call;
  const { daemons, messages, scheduler } = chat.conversations;
  const refusal = whyNotRun(call, command);
  if (refusal) return call.answer(refusal);
  const selection = selectionOf(chat, message);
  if (selection === undefined) return call.answer(NONE_SELECTED);
  const { thread, task, label } = selection;
  if (task) chat.tasks.save(task);

  const route = await scheduler.run(thread, () => routeOf(call, thread));
  if (route.outcome !== "ok") {
    return call.answer(`The command was not run. ${route.message}`, { label });
  }
  const stage = { state: "received", hasBegun: true } as const;
  messages.save({ ...stored, label, stage }, chat.context.clock.now());
  const result = await daemons.runShell(route.value, command);
  if (result.outcome === "ok") {
    return call.answer(describeRun(command, result.value), { label, kind: "markdown" });
  }
  const wasRefused = result.status !== undefined && result.status < 500;
  const lead = wasRefused ? "The command was not run." : MAY_HAVE_RUN;
  call.answer(`${lead} ${result.message}`, { label });
}

/** A task has a directory only once it has a session. */
async function routeOf(
  { chat, message }: CommandCall,
  thread: string,
): Promise<DaemonAnswer<Route>> {
  const { threads, daemons } = chat.conversations;
  const known = threads.route(thread);
  if (known) return { outcome: "ok", value: known };
  const created = await daemons.create(chat.settings);
  if (created.outcome !== "ok") return created;
  const route = newRoute(chat.settings, thread, message.sender.id, created.value);
  chat.context.database.transaction(() => {
    threads.save(route);
    threads.hold(thread, created.value);
  });
  return { outcome: "ok", value: route };
}

function describeRun(command: string, run: Schemas["ShellResult"]): string {
  const echo = command.length > MAX_ECHO_LENGTH ? `${command.slice(0, MAX_ECHO_LENGTH)}…` : command;
  const text = visible(`$ ${echo}\n${run.truncated ? "…" : ""}${run.output}`).trimEnd();
  // No output can close a fence that is longer than its own longest.
  const longest = Math.max(2, ...(text.match(/`+/g) ?? []).map(({ length }) => length));
  const fence = "`".repeat(longest + 1);
  const notes = [run.truncated && "Only the end of its output is shown.", endingOf(run)];
  return [`${fence}\n${text}\n${fence}`, ...notes].filter(Boolean).join("\n");
}

function endingOf({ timedOut, exitCode }: Schemas["ShellResult"]): string | undefined {
  if (timedOut) return "It was stopped at the time limit.";
  if (exitCode === undefined) return "It was ended by a signal.";
  return exitCode === 0 ? undefined : `Exit code ${exitCode}.`;
}
