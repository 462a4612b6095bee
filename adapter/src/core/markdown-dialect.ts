import type { Dialect } from "./dialect.ts";

const ASCII_PUNCTUATION = /[!-/:-@[-`{-~]/g;

/** The dialect of comments on GitHub and GitLab, which take at most `limit` characters. */
export function markdownDialect(limit: number): Dialect {
  return {
    limit: { size: limit, unit: "characters" },
    escape: escapeMarkdown,
    fromMarkdown: (markdown) => markdown,
    sentinel: "<no-reply/>",
    marker: (id) => `<!-- homeward:${id} -->`,
  };
}

function escapeMarkdown(text: string): string {
  return text.replace(ASCII_PUNCTUATION, "\\$&");
}
