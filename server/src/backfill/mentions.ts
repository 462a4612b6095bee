import { parsePrUrl } from "@homeward/base";

/** A PR that a session's history names. Without a URL it is this repository's PR of that number. */
export interface Mention {
  number: number;
  url?: string;
  source: "review" | "worktree";
}

const REVIEW_COMMAND = /^\s*\/(review|verify-pr)(?=\s|$)(.*)/i;
const LEADING_NUMBER = /^(?:#|pull\/)?([1-9]\d{0,8})(?:[\s,:]|$)/;
const LINK = /https?:\/\/[^\s"'<>)]+\/pull\/\d+/i;
const PR_NUMBER = "([1-9]\\d{0,8})";
const PR_SLUG = new RegExp(`^pr-${PR_NUMBER}$`);
const PR_BRANCH = new RegExp(`^worktree-pr-${PR_NUMBER}$`);

/** Only a command that opens what the user typed counts, and only its first line. */
export function reviewMention(typed: string): Mention | undefined {
  const argument = REVIEW_COMMAND.exec(typed)?.[2]?.trim() ?? "";
  const [, digits] = LEADING_NUMBER.exec(argument) ?? [];
  if (digits !== undefined) return { number: Number(digits), source: "review" };
  const [url = ""] = LINK.exec(argument) ?? [];
  const address = parsePrUrl(url);
  return address && { number: address.number, url, source: "review" };
}

/** A bare `/verify-pr` means the branch's PR, whereas a bare `/review` means the local changes. */
export function verifiesBranchPr(typed: string): boolean {
  const [, name, argument] = REVIEW_COMMAND.exec(typed) ?? [];
  return name?.toLowerCase() === "verify-pr" && argument?.trim() === "";
}

export function worktreeMention(names: { slug?: string; branch?: string }): Mention | undefined {
  const [, digits] = PR_SLUG.exec(names.slug ?? "") ?? PR_BRANCH.exec(names.branch ?? "") ?? [];
  return digits === undefined ? undefined : { number: Number(digits), source: "worktree" };
}
