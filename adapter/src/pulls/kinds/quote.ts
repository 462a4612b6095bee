import type { Part } from "../../channels/untrusted-text.ts";
import type { Author, Comment, Subject } from "../forge/observation.ts";
import { readable } from "./markdown.ts";

export function quote(markdown: string): Part {
  return { untrusted: readable(markdown) };
}

export function titleOf({ title }: Subject): Part[] {
  return ["", "Title:", { untrusted: title }];
}

export function nameOf({ type, repository, number }: Subject): string {
  return `${type === "pull" ? "pull request" : "issue"} ${repository}#${number}`;
}

export function who({ login, isBot }: Author): string {
  return isBot ? `@${login} (a bot)` : `@${login}`;
}

export function editLead({ author, edit }: Comment): string {
  const whose = edit?.by.login === author.login ? "their own" : `${who(author)}'s`;
  return `${who(edit?.by ?? author)} edited ${whose} words, and these lines are new or changed`;
}

export function privacyOf({ isInternal }: Comment): string[] {
  return isInternal ? ["This is an internal note. Repeat none of it where others can read."] : [];
}
