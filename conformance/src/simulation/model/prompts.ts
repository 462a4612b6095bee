import { type Call, fieldOf, type Said } from "../play/journal.ts";
import type { Played } from "../play/play.ts";

/** One idempotency key at one session: every try to get that prompt in. */
export interface Prompt {
  sessionId: string;
  text: string;
  /** The index of the pull request or issue that it is about. */
  subject: number;
  alert: Alert | undefined;
  delivers: Said[];
  /** It went to a session that the story did not begin. */
  isPublic: boolean;
  sends: [Call, ...Call[]];
  /** Each id under which the daemon admitted it, and the life of the daemon that did. */
  admissions: Map<string, number | undefined>;
}

export interface Alert {
  kind: string;
  head: string;
  /** For a `state_change`. */
  state: "MERGED" | "CLOSED" | undefined;
  /** It tells of the merge queue, and not of the head itself. */
  isEjection: boolean;
}

/** An alert is known by its first line, as the agent would know it. */
const HEADLINES: [start: string, kind: string, state?: Alert["state"]][] = [
  ["CI failed", "ci_failure"],
  ["CI passed", "ci_passed"],
  ["Merge conflict", "merge_conflict"],
  ["Ready to merge", "ready_to_merge"],
  ["New head", "head_change"],
  ["PR merged", "state_change", "MERGED"],
  ["PR closed", "state_change", "CLOSED"],
];

function alertIn(text: string): Alert | undefined {
  const [, kind, state] = HEADLINES.find(([start]) => text.startsWith(`[GitHub] ${start}`)) ?? [];
  return kind === undefined
    ? undefined
    : {
        kind,
        state,
        isEjection: /^.*merge queue/.test(text),
        head: /^Head: (\w+)/m.exec(text)?.[1] ?? "",
      };
}

export function delivers(text: string, said: Said): boolean {
  return text.includes(said.tag) && said.links.some((link) => text.includes(link));
}

export function readPrompts(played: Played): Prompt[] {
  const prompts = new Map<string, Prompt>();
  for (const call of played.calls) {
    const identity = `${call.sessionId} ${call.key ?? call.sentAtMs}`;
    const known = prompts.get(identity);
    if (call.route === "prompt") {
      if (known === undefined) prompts.set(identity, newPrompt(played, call));
      else known.sends.push(call);
    }
    const promptId = fieldOf(call.served, "promptId");
    const admissions = prompts.get(identity)?.admissions;
    if (typeof promptId === "string" && !admissions?.has(promptId))
      admissions?.set(promptId, call.life);
  }
  return [...prompts.values()];
}

function newPrompt({ said, sessions }: Played, call: Call): Prompt {
  const { sessionId = "", text = "" } = call;
  return {
    sessionId,
    text,
    subject: Number(/\/(?:pull|issues)\/(\d+)/.exec(text)?.[1]) - 1,
    alert: alertIn(text),
    delivers: said.filter((words) => delivers(text, words)),
    isPublic: !sessions.has(sessionId),
    sends: [call],
    admissions: new Map(),
  };
}

/**
 * The call that told of its turn failing for a cause that passes, so that its events went back to
 * wait. An answer that could not be stored is asked for again, so it is the last.
 */
export function takeBackOf({ calls }: Played, { admissions }: Prompt): Call | undefined {
  return calls.findLast(
    ({ route, path, heard }) =>
      route === "turn" &&
      admissions.has(path.slice(path.lastIndexOf("/") + 1)) &&
      (fieldOf(heard, "retryAt") !== undefined ||
        ["login", "lost_history"].includes(String(fieldOf(heard, "cause")))),
  );
}
