import type { Part } from "../../core/fence.ts";
import type { Transition } from "../event-content.ts";
import type { CheckFailure } from "../observation.ts";
import { count, quote } from "./quote.ts";

const MAX_SUMMARY_CODE_POINTS = 1000;
const MAX_ANNOTATION_CODE_POINTS = 600;
const MAX_LOG_CODE_POINTS = 8000;

type CiFailure = Extract<Transition, { kind: "ci_failure" }>;

export function describeFailures({ failures, moreFailures }: CiFailure, link: string): Part[] {
  if (failures.length === 0) return ["", `The failed checks could not be read. See ${link}`];
  const total = failures.length + moreFailures;
  const parts = failures.flatMap((failure, index) => [
    "",
    `Failure ${index + 1} of ${total}:`,
    ...quote(summarize(failure), MAX_SUMMARY_CODE_POINTS, link),
    ...explain(failure, link),
  ]);
  const more = `[Cut: ${count(moreFailures, "more failed check")} at ${link}]`;
  return moreFailures > 0 ? [...parts, "", more] : parts;
}

/** Whoever can push chooses these names, and the link too. */
function summarize({ name, workflow, conclusion, failedSteps, url }: CheckFailure): string {
  return [
    `Check: ${workflow === undefined || workflow === name ? name : `${workflow} / ${name}`}`,
    `Result: ${conclusion}`,
    ...failedSteps.map((step) => `Failed step: ${step}`),
    ...(url === undefined ? [] : [`Details: ${url}`]),
  ].join("\n");
}

function explain(failure: CheckFailure, link: string): Part[] {
  const { kind, failsOnBase, annotations, moreAnnotations, logExcerpt } = failure;
  const parts: Part[] = [];
  if (kind === "workflow_not_started") {
    parts.push("This workflow could not start, so it has no log. Its file is probably invalid.");
  }
  if (failsOnBase) {
    parts.push("The same check also fails on the base branch, so the cause may not be in this PR.");
  }
  if (annotations.length > 0) parts.push("Annotations:");
  for (const { path, line, message } of annotations) {
    const place = line === undefined ? path : `${path}:${line}`;
    parts.push(...quote(`${place}: ${message}`, MAX_ANNOTATION_CODE_POINTS, link));
  }
  if (moreAnnotations > 0) {
    parts.push(`[Cut: ${count(moreAnnotations, "more annotation")} at ${link}]`);
  }
  if (logExcerpt !== undefined) {
    parts.push("From its log:", ...quote(logExcerpt, MAX_LOG_CODE_POINTS, link));
  } else if (kind === "check_run") {
    parts.push("Its log is not included here.");
  }
  return parts;
}
