import type { Part } from "../../channels/untrusted-text.ts";
import type { Author, Subject } from "../forge/observation.ts";

export const MAX_COMMENT_CODE_POINTS = 6000;
const MAX_TITLE_CODE_POINTS = 300;

/** Fences the text. The notice of a cut stands outside the fence, where no author can forge one. */
export function quote(text: string, maxCodePoints: number, link: string): Part[] {
  const codePoints = text.length > maxCodePoints ? [...text] : [];
  const omitted = codePoints.length - maxCodePoints;
  if (omitted <= 0) return [{ untrusted: text }];
  return [
    { untrusted: codePoints.slice(0, maxCodePoints).join("") },
    `[Cut: ${count(omitted, "more character")} at ${link}]`,
  ];
}

export function titleOf({ title, url }: Subject): Part[] {
  return ["", "Title:", ...quote(title, MAX_TITLE_CODE_POINTS, url)];
}

export function nameOf({ type, repository, number }: Subject): string {
  return `${type === "pull" ? "pull request" : "issue"} ${repository}#${number}`;
}

export function who({ login, isBot }: Author): string {
  return isBot ? `@${login} (a bot)` : `@${login}`;
}

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? "" : "s"}`;
}

export function lengthOf(parts: readonly Part[]): number {
  return parts.reduce(
    (sum, part) => sum + (typeof part === "string" ? part : part.untrusted).length,
    0,
  );
}
