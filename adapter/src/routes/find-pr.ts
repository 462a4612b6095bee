import { parsePrReference, refersTo } from "@homeward/base";
import type { View } from "../attention/bindings.ts";
import type { StoredSubject } from "../pulls/inbox/subject-store.ts";
import { Refusal } from "./refusal.ts";
import type { RunningChannels } from "./running-channels.ts";

export interface FoundPr {
  view: View;
  subject: StoredSubject;
}

/** An issue's link differs from a pull request's in one word, and the two share their numbers. */
const ISSUE_PATH = /\/(?:issues|work_items)(?=\/\d)/;

/** Every pull request or issue that the text could mean, under its present name or a bound one. */
export function findPrs(running: RunningChannels, text: string): FoundPr[] {
  // On GitLab each has numbers of its own, so there a link says which of the two it means.
  const isGitLabs = text.includes("/-/");
  const type = ISSUE_PATH.test(text) ? "issue" : "pull";
  const reference = parsePrReference(
    text.replace(ISSUE_PATH, isGitLabs ? "/merge_requests" : "/pull"),
  );
  if (reference === undefined) {
    throw new Refusal(
      "invalid_request",
      "Name a pull request by its URL, as OWNER/NAME#NUMBER, or by its number.",
    );
  }
  const { number } = reference;
  return running.forges.flatMap(({ view }) => {
    const watches = view.inbox.watches.withNumber(number);
    return view.inbox.subjects
      .withNumber(number)
      .filter(({ id, details }) => {
        if (isGitLabs && details.type !== type) return false;
        const bound = watches.filter(({ subjectId }) => subjectId === id);
        return [details, ...bound].some(({ repository }) =>
          refersTo(reference, { host: view.host, repository: repository.toLowerCase(), number }),
        );
      })
      .map((subject) => ({ view, subject }));
  });
}

/** One pull request, once for each channel that watches it. */
export function findOnePr(running: RunningChannels, text: string): [FoundPr, ...FoundPr[]] {
  const [first, ...others] = findPrs(running, text);
  if (first === undefined) {
    throw new Refusal(
      "pr_not_found",
      `No channel knows the pull request ${text}. Those it knows are in: homeward status`,
    );
  }
  const urls = new Set([first, ...others].map(({ subject }) => subject.details.url));
  if (urls.size > 1) {
    throw new Refusal("pr_ambiguous", `${text} could be ${[...urls].join(" or ")}. Give its URL.`);
  }
  return [first, ...others];
}
