import { parsePrReference, refersTo } from "@homeward/base";
import type { PullChannel } from "../pulls/channel.ts";
import type { StoredSubject } from "../pulls/inbox/subject-store.ts";
import { Refusal } from "./refusal.ts";
import type { RunningChannels } from "./running-channels.ts";

export interface FoundPr {
  view: PullChannel["view"];
  subject: StoredSubject;
}

/** An issue's link differs from a pull request's in one word, and the two share their numbers. */
const ISSUE_PATH = /\/issues(?=\/\d)/;

/** Every pull request or issue that the text could mean, under its present name or a bound one. */
export function findPrs(running: RunningChannels, text: string): FoundPr[] {
  const reference = parsePrReference(text.replace(ISSUE_PATH, "/pull"));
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
