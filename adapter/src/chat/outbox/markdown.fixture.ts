import { DomUtils, parseDocument } from "htmlparser2";
import { marked } from "marked";

/** What a reader sees of a comment. */
export function shownMarkdown(markdown: string): string {
  return DomUtils.textContent(parseDocument(marked.parse(markdown, { async: false })));
}
