import { oneLine } from "../core/one-line.ts";
import type { EventContent } from "../github/event-content.ts";

const MAX_LENGTH = 140;

/** One line that tells a person which event this is. */
export function summarize(content: EventContent): string {
  return oneLine(describe(content), MAX_LENGTH);
}

function describe(content: EventContent): string {
  switch (content.kind) {
    case "comment":
    case "opened":
      return content.comment.body;
    case "review": {
      const { verdict, body, comments } = content.review;
      return body.trim() || comments[0]?.body || verdict.replace("_", " ");
    }
    case "review_requested":
      return "Review requested";
    case "assigned":
      return "Assigned";
    case "ci_failure": {
      const names = content.failures.map(({ name }) => name).join(", ");
      return `${names || "CI"} failed on ${short(content.head)}`;
    }
    case "ci_passed":
      return `CI passed on ${short(content.head)}`;
    case "merge_conflict":
      return `${short(content.head)} conflicts with ${content.baseBranch}`;
    case "ready_to_merge":
      return `${short(content.head)} is ready to merge`;
    case "head_change":
      return `Pushed ${short(content.head)}`;
    case "state_change":
      return content.state === "merged" ? "Merged" : "Closed";
  }
}

function short(commit: string): string {
  return commit.slice(0, 7);
}
