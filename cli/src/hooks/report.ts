import { join } from "node:path";
import { findPrLinks, isPrOfAny } from "@homeward/base";
import type { HookCall, HookEvent } from "@homeward/server/terminal-dialects";
import type { Home } from "../home/home-folder.ts";
import {
  fileNameOf,
  hookFolder,
  notesIn,
  type Report,
  readNote,
  removeNote,
  writeNote,
} from "./hook-folder.ts";
import { post, startDaemon } from "./reach-daemon.ts";

/** The agent waits for its hook. A create waits for the forge too, so that its turn ends bound. */
const REPORT_TIMEOUT_MS = 2000;
const CREATE_TIMEOUT_MS = 10_000;
const MAX_SCRIPT_CHARACTERS = 100_000;
const MAX_OUTPUT_CHARACTERS = 32_000;

/** Only a guess, to decide what may be kept for a daemon that is down. The daemon wants proof. */
const WORDS_OF_CREATE = [/\b(?:gh|tea|glab)\s/, /\s(?:pr|pulls?|mr)\s/, /\s(?:create|new|c)\b/];
const WORDS_OF_PUSH = [/\bgit\s/, /\spush\b/];

/** One run of a hook. */
export interface Hook {
  home: Home;
  agent: string;
  agentPid: number;
  event: HookEvent;
}

/** A note holds ids, times and paths, and nothing that was said. */
export function notePath({ home, event }: Hook, name: string): string {
  return join(hookFolder(home).conversations, fileNameOf(event.conversationId), name);
}

/** Tells the daemon, or else leaves the report for it and starts it. */
export async function sendReport(hook: Hook): Promise<void> {
  const { call: heard, ...event } = hook.event;
  const call = heard && describeCall(hook, heard);
  const report = {
    ...event,
    agent: hook.agent,
    pid: hook.agentPid,
    at: new Date().toISOString(),
    call,
  };
  const links = call?.ended ? createdLinks(call.shell?.script ?? "", call.output) : undefined;
  const timeout = AbortSignal.timeout(links ? CREATE_TIMEOUT_MS : REPORT_TIMEOUT_MS);
  const result = await post<{ isSession: boolean }>(
    hook.home,
    "/terminals/report",
    report,
    timeout,
  );

  const isSession = notePath(hook, "session");
  if (result.outcome === "refused") return;
  if (result.outcome === "answered") {
    if (result.answer.isSession) writeNote(isSession, true);
    else removeNote(isSession);
    return;
  }
  if (links && !isExcluded(hook, report, links)) writeNote(isSession, true);
  leaveForDaemon(hook.home, readNote(isSession) ? report : { ...report, call: undefined });
  if (result.outcome === "down") startDaemon(hook.home);
}

/** Only what is plain without Git. The daemon, which follows links and scripts, may exclude more. */
function isExcluded({ home }: Hook, { cwd }: Report, links: string[]): boolean {
  const excluded = readNote<string[]>(hookFolder(home).excluded) ?? [];
  return (
    excluded.some(
      (entry) => entry.startsWith("/") && join(cwd, "/").startsWith(join(entry, "/")),
    ) || links.every((link) => isPrOfAny(excluded, link))
  );
}

function createdLinks(script: string, output: string): string[] | undefined {
  const mayCreate = hasInOrder(script, WORDS_OF_CREATE);
  if (!mayCreate && !hasInOrder(script, WORDS_OF_PUSH)) return undefined;
  const links = findPrLinks(output).filter(({ forge }) => mayCreate || forge === "gitlab");
  return links.length > 0 ? links.map(({ page }) => page) : undefined;
}

/** One pattern for all three words would take minutes over a long script that lacks the last. */
function hasInOrder(script: string, words: RegExp[]): boolean {
  let rest = script;
  for (const word of words) {
    const at = rest.search(word);
    if (at === -1) return false;
    rest = rest.slice(at + 1);
  }
  return true;
}

function describeCall(hook: Hook, call: HookCall): NonNullable<Report["call"]> {
  const { tool, ended, shell } = call;
  const input = JSON.stringify(call.input ?? null);
  const name = fileNameOf(call.id ?? input);
  const path = notePath(hook, `call-${name}`);
  // By its end the agent's shell may be in another directory, so its start is noted.
  const now = { at: new Date().toISOString(), directory: shell?.directory };
  const start = (ended && readNote<typeof now>(path)) || now;
  if (ended) removeNote(path);
  else writeNote(path, start);
  return {
    id: `${name} ${start.at}`,
    tool,
    startedAt: start.at,
    ended,
    input: shell || input.length > MAX_SCRIPT_CHARACTERS ? undefined : call.input,
    output: bothEnds(call.output, MAX_OUTPUT_CHARACTERS),
    shell: shell && {
      ...shell,
      script: bothEnds(shell.script, MAX_SCRIPT_CHARACTERS),
      directory: start.directory,
    },
  };
}

function bothEnds(text: string, most: number): string {
  return text.length <= most ? text : `${text.slice(0, most / 2)}\n${text.slice(-most / 2)}`;
}

/** Of a conversation's state in one process, and of each call, only the latest report is kept. */
function leaveForDaemon(home: Home, report: Report): void {
  const { missed } = hookFolder(home);
  const ending = `-${fileNameOf(`${report.conversationId} ${report.pid} ${report.call?.id}`)}.json`;
  const earlier = notesIn(missed).filter((path) => path.endsWith(ending));
  const path = join(missed, Date.parse(report.at) + ending);
  writeNote(path, report);
  for (const other of earlier) if (other < path) removeNote(other);
}
