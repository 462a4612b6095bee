import type { Dialect } from "./dialect.ts";

const ASCII_PUNCTUATION = /[!-/:-@[-`{-~]/g;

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

function escapeMarkdown(text: string): string {
  // Two spaces keep a line break, which GitLab would otherwise fold into the paragraph.
  return text.replace(ASCII_PUNCTUATION, "\\$&").replace(/(?<=\S)\n(?=\S)/g, "  \n");
}
