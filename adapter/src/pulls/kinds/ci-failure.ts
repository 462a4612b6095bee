import { counted } from "@homeward/base";
import type { Part } from "../../channels/untrusted-text.ts";
import { unpackLog } from "../forge/log-excerpt.ts";
import type { CheckFailure, FailedCheck } from "../forge/observation.ts";
import type { WatchKind } from "./kind.ts";
import { once, short, staleUnless } from "./kind.ts";
import { quote } from "./quote.ts";

const EJECTED =
  "The merge queue tested this head merged with its base, and with whatever was ahead of it in the queue.";

export interface CiFailure {
  kind: "ci_failure";
  head: string;
  /** Empty when the checks cannot be read. */
  failures: CheckFailure[];
  /** How many are left out. */
  moreFailures: number;
  /** Set when the checks are those of a merge queue's commit, and the queue gave up on it. */
  ejection?: string;
}

export const ciFailure: WatchKind<CiFailure> = {
  isAutomatic: true,
  needsChecks: true,
  standing: ({ ci }) => ci,
  find(look) {
    const { probe, checks, ejection } = look;
    if (probe.state !== "open") return [];
    const transition: CiFailure = {
      kind: "ci_failure",
      head: probe.head,
      failures: [],
      moreFailures: 0,
    };
    const ejected =
      ejection?.cause === "checks"
        ? once(look, `ejection ${ejection.id}`, { ...transition, ejection: ejection.id })
        : [];
    if (checks?.verdict !== "failing") return ejected;
    const topics = untoldFailures(probe.head, checks.failed.map(nameOfCheck), look.told());
    return topics.length > 0 ? [...ejected, { transition, topics }] : ejected;
  },
  facts: ({ failures, ejection }) =>
    ejection || failures.length === 0 ? [ejection ?? ""] : failures.map(nameOfCheck),
  staleness({ content }, baseline) {
    const holds = content.ejection
      ? content.ejection === baseline.ejection
      : (baseline.ci ?? "failing") === "failing";
    return staleUnless(holds, content, baseline);
  },
  summarize: ({ failures, head, ejection }) =>
    `${failures.map(({ name }) => name).join(", ") || "CI"} failed ${ejection ? "in the merge queue" : `on ${short(head)}`}`,
  headline: ({ ejection }) => (ejection ? "CI failed, so the merge queue removed it" : "CI failed"),
  describe(content, link, showNames) {
    const lead = content.ejection ? ["", EJECTED] : [];
    if (showNames) return [...lead, ...describeFailures(content, link)];
    const total = content.failures.length + content.moreFailures;
    return [...lead, `${total > 0 ? counted(total, "failed check") : "Checks"}: ${link}`];
  },
  advice: "Find the cause, and fix it if this pull request is to blame.",
};

/** Not that of a merge queue's commit. */
export function isHeadsFailure(content: { kind: string; ejection?: string }): content is CiFailure {
  return content.kind === "ci_failure" && !content.ejection;
}

/** A job keeps this name when it is run again. */
export function nameOfCheck({ workflow, name }: FailedCheck): string {
  return JSON.stringify([workflow, name]);
}

/** Each failed check is a topic. With no name, it is that of a head whose checks cannot be read. */
export function failureTopic(head: string, name: string = ""): string {
  return `ci_failure ${head} ${name}`;
}

export function untoldFailures(head: string, names: string[], told: ReadonlySet<string>): string[] {
  const unnamed = failureTopic(head);
  // Release 0.1.0 stored one topic for all the failures of a head.
  if (told.has(unnamed.trimEnd())) return [];
  if (names.length === 0)
    return told.values().some((topic) => topic.startsWith(unnamed)) ? [] : [unnamed];
  const topics = new Set(names.map((name) => failureTopic(head, name)));
  return [...topics.difference(told)];
}

function describeFailures({ failures, moreFailures, ejection }: CiFailure, link: string): Part[] {
  if (ejection && failures.length === 0) {
    return [
      "",
      `No failed check could be found. A required one may never have reported. See ${link}`,
    ];
  }
  if (failures.length === 0) return ["", `The failed checks could not be read. See ${link}`];
  const total = failures.length + moreFailures;
  const parts = failures.flatMap((failure, index) => [
    "",
    `Failure ${index + 1} of ${total}:`,
    { untrusted: nameFailure(failure) },
    ...explain(failure, link),
  ]);
  const more = `[Cut: ${counted(moreFailures, "more failed check")} at ${link}]`;
  return moreFailures > 0 ? [...parts, "", more] : parts;
}

/** Whoever can push chooses these names, and the link too. */
function nameFailure(failure: CheckFailure): string {
  const { name, workflow, conclusion, failedSteps, url, attempt = 1 } = failure;
  return [
    `Check: ${workflow === undefined || workflow === name ? name : `${workflow} / ${name}`}`,
    `Result: ${conclusion}`,
    ...(attempt > 1 ? [`Attempt: ${attempt}`] : []),
    ...failedSteps.map((step) => `Failed step: ${step}`),
    ...(url === undefined ? [] : [`Details: ${url}`]),
  ].join("\n");
}

function explain(failure: CheckFailure, link: string): Part[] {
  const { kind, failsOnBase, annotations, moreAnnotations, logExcerpt, logBrief, packedLog } =
    failure;
  const parts: Part[] = [];
  if (kind === "workflow_not_started") {
    parts.push("This workflow could not start, so it has no log. Its file is probably invalid.");
  }
  if (failsOnBase) {
    parts.push("The same check also fails on the base branch, so the cause may not be in this PR.");
  }
  if (failure.reason) parts.push("What CI says of it:", quote(failure.reason));
  const notes = annotations.map(
    ({ path, line, message }) => `${line === undefined ? path : `${path}:${line}`}: ${message}`,
  );
  if (notes.length > 0) parts.push("Annotations:", { untrusted: notes.join("\n") });
  if (moreAnnotations > 0) {
    parts.push(`[Cut: ${counted(moreAnnotations, "more annotation")} at ${link}]`);
  }
  if (logExcerpt !== undefined) {
    const whole = packedLog === undefined ? undefined : (): string => unpackLog(packedLog);
    parts.push("From its log:", { untrusted: logExcerpt, brief: logBrief, whole });
  } else if (kind === "check_run") {
    parts.push("Its log is not included here.");
  }
  return parts;
}
