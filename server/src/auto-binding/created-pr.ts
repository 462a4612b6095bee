import { parsePrUrl, SECOND_MS } from "@homeward/base";
import type { GhPr } from "../gh/gh.ts";
import { isSameRepository } from "../git/remote.ts";

interface CreateEvidence {
  /** What gh itself attributes to the directory's branch. */
  pr: GhPr;
  output: string;
  callStartedAt: number;
  /** The call's success proves that the create succeeded. */
  decidesExit: boolean;
}

const LINK = /https?:\/\/[\w.:/-]+\/pull\/\d+/gi;
const ALREADY_EXISTS = /a pull request for branch .* already exists/i;

/** Whether a shell call made this PR. Any text can be echoed, so text alone never says yes. */
export function wasCreatedByCall(evidence: CreateEvidence): boolean {
  const { pr, output } = evidence;
  return (
    pr.state === "open" &&
    mentions(output, pr.url) &&
    !ALREADY_EXISTS.test(output) &&
    (evidence.decidesExit || isNewerThanCall(evidence))
  );
}

function mentions(output: string, url: string): boolean {
  const address = parsePrUrl(url);
  return (output.match(LINK) ?? [])
    .map(parsePrUrl)
    .some((link) => link && isSameRepository(link, address) && link.number === address?.number);
}

/**
 * `gh pr create || gh pr view` succeeds and prints the URL of an old PR too. This compares two
 * machines' clocks, so it is asked only where the exit code cannot tell. GitHub drops milliseconds.
 */
function isNewerThanCall({ pr, callStartedAt }: CreateEvidence): boolean {
  return pr.createdAt !== undefined && pr.createdAt + SECOND_MS > callStartedAt;
}
