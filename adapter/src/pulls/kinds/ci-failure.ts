import type { Part } from "../../channels/untrusted-text.ts";
import { unpackLog } from "../forge/log-excerpt.ts";
import type { CheckFailure, Checks } from "../forge/observation.ts";
import type { WatchKind } from "./kind.ts";
import { short, staleUnless } from "./kind.ts";
import { count } from "./quote.ts";

export interface CiFailure {
  kind: "ci_failure";
  head: string;
  /** Empty when the checks cannot be read. */
  failures: CheckFailure[];
  /** How many are left out. */
  moreFailures: number;
}

export const ciFailure: WatchKind<CiFailure> = {
  isAutomatic: true,
  needsChecks: true,
  standing: ({ ci }) => ci,
  find({ probe: { state, head }, checks }) {
    if (state !== "open" || checks?.verdict !== "failing") return undefined;
    const moreFailures = checks.failed.length;
    return {
      topic: failureTopic(head),
      transition: { kind: "ci_failure", head, failures: [], moreFailures },
    };
  },
  staleness: ({ content }, baseline) =>
    staleUnless((baseline.ci ?? "failing") === "failing", content, baseline),
  summarize: ({ failures, head }) =>
    `${failures.map(({ name }) => name).join(", ") || "CI"} failed on ${short(head)}`,
  headline: () => "CI failed",
  describe(content, link, showNames) {
    if (showNames) return describeFailures(content, link);
    const total = content.failures.length + content.moreFailures;
    return [`${total > 0 ? count(total, "failed check") : "Checks"}: ${link}`];
  },
  advice: "Find the cause, and fix it if this pull request is to blame.",
};

export function failureTopic(head: string): string {
  return `ci_failure ${head}`;
}

/** Whether other checks of its head fail now than those that it tells of. */
export function isOutdated({ head, failures, moreFailures }: CiFailure, checks: Checks): boolean {
  const { failed } = checks;
  const differs = ({ name, url }: CheckFailure, index: number): boolean =>
    name !== failed[index]?.name || url !== failed[index].url;
  return (
    head === checks.head &&
    (failures.length + moreFailures !== failed.length || failures.some(differs))
  );
}

function describeFailures({ failures, moreFailures }: CiFailure, link: string): Part[] {
  if (failures.length === 0) return ["", `The failed checks could not be read. See ${link}`];
  const total = failures.length + moreFailures;
  const parts = failures.flatMap((failure, index) => [
    "",
    `Failure ${index + 1} of ${total}:`,
    { untrusted: nameFailure(failure) },
    ...explain(failure, link),
  ]);
  const more = `[Cut: ${count(moreFailures, "more failed check")} at ${link}]`;
  return moreFailures > 0 ? [...parts, "", more] : parts;
}

/** Whoever can push chooses these names, and the link too. */
function nameFailure({ name, workflow, conclusion, failedSteps, url }: CheckFailure): string {
  return [
    `Check: ${workflow === undefined || workflow === name ? name : `${workflow} / ${name}`}`,
    `Result: ${conclusion}`,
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
  const notes = annotations.map(
    ({ path, line, message }) => `${line === undefined ? path : `${path}:${line}`}: ${message}`,
  );
  if (notes.length > 0) parts.push("Annotations:", { untrusted: notes.join("\n") });
  if (moreAnnotations > 0) {
    parts.push(`[Cut: ${count(moreAnnotations, "more annotation")} at ${link}]`);
  }
  if (logExcerpt !== undefined) {
    const whole = packedLog === undefined ? undefined : (): string => unpackLog(packedLog);
    parts.push("From its log:", { untrusted: logExcerpt, brief: logBrief, whole });
  } else if (kind === "check_run") {
    parts.push("Its log is not included here.");
  }
  return parts;
}
