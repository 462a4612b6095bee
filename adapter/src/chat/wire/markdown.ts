import { marked, type Token } from "marked";

/** Quotes or lists nested this deep mean nothing to a reader, and take seconds to parse. */
const ABSURD_NESTING = /^(?:[ \t]*(?:>|(?:[-*+]|\d{1,9}[.)])(?=[ \t]))){20}/m;
/** An escape, which opens nothing, or code between equal runs of backticks. */
const ESCAPE_OR_CODE = /\\[\\`]|(?<!`)(`+)(?!`)[\s\S]*?(?<!`)\1(?!`)/g;

/** Undefined if it nests too deep: the lexer recurses, and a reply must not be lost to its stack. */
export function blocksOf(markdown: string): Token[] | undefined {
  if (ABSURD_NESTING.test(markdown)) return undefined;
  try {
    return marked.lexer(markdown);
  } catch {
    return undefined;
  }
}

/**
 * Rids Markdown of its images or its tags by `change`. Code, which people copy, stays as it is,
 * unless what looked like code is not and holds one of them.
 */
export function disarm(
  markdown: string,
  type: "image" | "html",
  change: (prose: string) => string,
): string {
  const whole = change(markdown);
  if (whole === markdown) return markdown;
  const sparing = blocksOf(markdown)
    ?.map((block) => (block.type === "code" ? block.raw : outsideBackticks(block.raw, change)))
    .join("");
  return sparing === undefined || mayHold(sparing, type) ? whole : sparing;
}

/** A reader's client fetches an image unasked, from whatever address an agent was talked into. */
export function linkImages(markdown: string): string {
  return disarm(markdown, "image", (prose) => prose.replace(/!+(?=\[)/g, ""));
}

function outsideBackticks(block: string, change: (prose: string) => string): string {
  let changed = "";
  let from = 0;
  for (const { 0: code, 1: fence, index } of block.matchAll(ESCAPE_OR_CODE)) {
    if (fence === undefined) continue;
    changed += change(block.slice(from, index)) + code;
    from = index + code.length;
  }
  return changed + change(block.slice(from));
}

function mayHold(markdown: string, type: Token["type"]): boolean {
  const blocks = blocksOf(markdown);
  let isFound = false;
  marked.walkTokens(blocks ?? [], (token) => {
    isFound ||= token.type === type;
  });
  return isFound || blocks === undefined;
}
