import { basename } from "node:path";
import { findPrLinks } from "@homeward/base";
import { prOfWorktree } from "../checkout/worktrees.ts";
import type { Session } from "../store/session.ts";

/** A PR that a session's history names. Without a URL it is this repository's PR of that number. */
export interface Mention {
  number: number;
  url?: string;
  source: "review" | "worktree";
}

const REVIEW_COMMAND = /^\s*\/(review|verify-pr)(?=\s|$)(.*)/i;
const LEADING_NUMBER = /^(?:[#!]|pulls?\/)?([1-9]\d{0,8})(?:[\s,:]|$)/;

/** Only a command that opens what the user typed counts, and only its first line. */
export function reviewMention(typed: string): Mention | undefined {
  const argument = REVIEW_COMMAND.exec(typed)?.[2]?.trim() ?? "";
  const [, digits] = LEADING_NUMBER.exec(argument) ?? [];
  if (digits !== undefined) return { number: Number(digits), source: "review" };
  const [link] = findPrLinks(argument);
  return link && { number: link.address.number, url: link.page, source: "review" };
}

/** A bare `/verify-pr` means the branch's PR, whereas a bare `/review` means the local changes. */
export function verifiesBranchPr(typed: string): boolean {
  const [, name, argument] = REVIEW_COMMAND.exec(typed) ?? [];
  return name?.toLowerCase() === "verify-pr" && argument?.trim() === "";
}

export function worktreeMention(names: { slug?: string; branch?: string }): Mention | undefined {
  const number = prOfWorktree(names);
  return number === undefined ? undefined : { number, source: "worktree" };
}

/** The worktree may be one of ours, or one that the user or another tool made. */
export function placeMention({ worktree, cwd, branch }: Session): Mention | undefined {
  return worktreeMention(worktree ?? { slug: basename(cwd), branch });
}
