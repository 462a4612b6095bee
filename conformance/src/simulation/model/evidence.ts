import { SECOND_MS } from "@homeward/base";
import type { Schemas } from "@homeward/sdk";
import type { Said } from "../play/journal.ts";
import type { Played } from "../play/play.ts";
import { calmStepsOf, type Look, readLooks } from "./looks.ts";
import { type Prompt, readPrompts } from "./prompts.ts";
import { readViews, type View } from "./views.ts";

export type Event = Schemas["ChannelEvent"];

/** What was played, sorted out for the invariants. The model imports nothing from the adapter. */
export interface Evidence extends Played {
  prompts: Prompt[];
  views: View[];
  /** For each pull request. */
  looks: Look[][];
  calmSteps: Set<number>;
  /** The polls in which nothing went wrong, and no wait that GitHub had asked for still ran. */
  freePolls: Played["afterPolls"];
  /** The comments that the adapter posted. */
  posts: { subject: number; body: string; atMs: number }[];
  /** The daemons' keys and queues outlive a kill. */
  isDurable: boolean;
  /** They can tell the adapter whether an agent wrote a comment. */
  attributesComments: boolean;
}

export function gatherEvidence(played: Played, features: string[]): Evidence {
  const isDurable = features.includes("durable");
  const attributesComments =
    features.includes("comment_attribution") && played.setUp.profile === "durable";
  const views = readViews(played);
  const calmSteps = calmStepsOf(played);
  const posts = played.github.happenings.flatMap((happening) => {
    if (happening.kind !== "commented" || !happening.throughApi) return [];
    const { subject, body } = happening.comment;
    return { subject: subject.number - 1, body, atMs: happening.atMs };
  });
  const looks = played.pulls.map((pull) => readLooks(played, views, calmSteps, pull));
  const waits = played.calls.filter(({ exchange }) => exchange?.wait !== undefined);
  const freePolls = played.afterPolls.filter(({ step, atMs }) => {
    const beganAtMs = played.calls.find((call) => call.step === step)?.sentAtMs ?? atMs;
    const isLimited = waits.some(
      ({ sentAtMs, exchange }) =>
        sentAtMs < atMs && (exchange?.wait?.untilMs ?? 0) + SECOND_MS > beganAtMs,
    );
    return calmSteps.has(step) && !isLimited;
  });
  return {
    ...played,
    prompts: readPrompts(played),
    views,
    looks,
    calmSteps,
    freePolls,
    posts,
    isDurable,
    attributesComments,
  };
}

/** An agent has no history of a session whose first turn a crash kept from it, and no daemon can know that it did nothing. */
export function metFault({ marks, sessions, turns, daemonLapses }: Played, cause: string): boolean {
  if (marks.has(`fault: model ${cause}`)) return true;
  const isBlank = (id: string): boolean => !turns.some(({ sessionId }) => sessionId === id);
  const hasDied = daemonLapses.some(({ died }) => died);
  return cause === "lost_history" && hasDied && sessions.keys().some(isBlank);
}

export function isAbout({ kind, url, summary }: Event, { links, tag }: Said): boolean {
  // A comment and its edit have one link.
  return links.some((link) => url.endsWith(link)) && (kind !== "comment" || summary.includes(tag));
}

export function isWatchEvent({ kind }: Event): boolean {
  return !["comment", "review", "opened", "review_requested", "assigned"].includes(kind);
}

export function isEjection({ summary }: Event): boolean {
  return summary.endsWith("in the merge queue");
}

/** The checks that a `ci_failure` of a head tells of. */
export function failureIn({ summary }: Event): { head: string; names: string[] } | undefined {
  const [, names, head] = /^(.*) failed on (\w+)$/.exec(summary) ?? [];
  return names && head ? { head, names: names.split(", ") } : undefined;
}

export function nameOf({ kind, number, id }: Event): string {
  return `event ${id} (${kind} on #${number})`;
}

export function sessionName(
  { sessions }: Pick<Played, "sessions">,
  sessionId: string | undefined,
): string {
  const number = sessions.get(sessionId ?? "")?.number;
  return number === undefined ? `channel session …${sessionId?.slice(-4)}` : `session ${number}`;
}

export function promptName({ alert, delivers, subject }: Prompt): string {
  const tags = delivers.slice(0, 3).map(({ tag }) => tag);
  return `${alert ? `${alert.kind} at ${alert.head.slice(0, 7)}` : tags.join(" + ")} on #${subject + 1}`;
}
