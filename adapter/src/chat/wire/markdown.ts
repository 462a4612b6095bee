import { marked } from "marked";

/** An escape, which opens nothing, or code between equal runs of backticks. */
const ESCAPE_OR_CODE = /\\[\\`]|(?<!`)(`+)(?!`)[\s\S]*?(?<!`)\1(?!`)/g;

/** Changes what lies outside code, which people copy and which must stay as it is. */
export function inProse(markdown: string, change: (prose: string) => string): string {
  const changeBlock = (block: string): string => {
    let changed = "";
    let from = 0;
    for (const { 0: code, 1: fence, index } of block.matchAll(ESCAPE_OR_CODE)) {
      if (fence === undefined) continue;
      changed += change(block.slice(from, index)) + code;
      from = index + code.length;
    }
    return changed + change(block.slice(from));
  };
  return marked
    .lexer(markdown)
    .map(({ type, raw }) => (type === "code" ? raw : changeBlock(raw)))
    .join("");
}

/** A reader's client fetches an image unasked, from whatever address an agent was talked into. */
export function linkImages(markdown: string): string {
  return inProse(markdown, (prose) => prose.replace(/!+(?=\[)/g, ""));
}
