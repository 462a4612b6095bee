import type { Dialect } from "./dialect.ts";

const ASCII_PUNCTUATION = /[!-/:-@[-`{-~]/g;
/** At the start of a line, because a person who quotes a reply copies its marker too. */
const MARKER = /^<!-- homeward:/m;

/** The dialect of comments on GitHub and GitLab, which take at most `limit` characters. */
export function markdownDialect(limit: number): Dialect {
  return {
    limit: { size: limit, unit: "characters" },
    escape: escapeMarkdown,
    fromMarkdown: (markdown) => markdown,
    labelOnOwnLine: true,
    sentinel: "<no-reply/>",
    marker: (id) => `<!-- homeward:${id} -->`,
  };
}

/** Whether some Homeward posted it. Two that answered each other's replies would never stop. */
export function isMarked(body: string): boolean {
  return MARKER.test(body);
}

function escapeMarkdown(text: string): string {
  // Two spaces keep a line break, which GitLab would otherwise fold into the paragraph.
  return text.replace(ASCII_PUNCTUATION, "\\$&").replace(/(?<=\S)\n(?=\S)/g, "  \n");
}
