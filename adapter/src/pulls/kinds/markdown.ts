/**
 * These are not left to a Markdown parser, because one crafted comment can hold a parser for a minute.
 * Each pattern gives up at the next place where it could start, so a scan is linear. In doubt, text stays.
 */
const PATTERNS = {
  fenced:
    /^[ \t>]*(?:[-*+] |\d+\. )?(?<fence>`{3,}(?=[^`\n]*$)|~{3,})[\s\S]*?(?:^[ \t>]*\k<fence>[`~ \t]*$|(?![\s\S]))/,
  indented: /(?<=\n\n|(?<![\s\S]))(?:(?: {4}|\t).*\n?)+/,
  span: /\\.|(?<!`)(?<ticks>`+)(?!`).{1,1000}?(?<!`)\k<ticks>(?!`)/,
  blockComment: /^(?<margin>[ >]*)<!--[\s\S]*?(?:-->|(?![\s\S]))/,
  comment: /(?<hidden><!--(?:(?!<!--|\n\n)[\s\S])*?-->|^\[[^[\]\n^]+\]: (?:#|<>)(?: [("].*)?$)/,
  image: /!\[(?<alt>[^[\]\n]*)\]\([^()\n]*\)/,
  tag: /<(?<name>\/?[a-z][a-z\d-]*)(?:\s+[a-z][\w:-]*(?:=(?:"[^"<]*"|'[^'<]*'|[^\s"'=<>]+))?)*\s*\/?>/,
};

const ANY = new RegExp(
  Object.values(PATTERNS)
    .map(({ source }) => source)
    .join("|"),
  "gim",
);
const ALT = /\salt=(?:"([^"]*)"|'([^']*)')/i;
/** They only dress what they hold. Any other tag stays, since `List<String>` looks like one. */
const DRESSING = /^\/?(a|div|p|picture|source|span|sub|sup)$/;

/**
 * A comment as a reader of the page meets it: without HTML comments and attributes, and with each
 * picture's description in its place. Code, quotes and what is folded in `<details>` stay as written.
 */
export function readable(markdown: string): string {
  return markdown
    .replaceAll("\r\n", "\n")
    .replace(ANY, (match, ...rest) => shownFor(match, rest.at(-1)))
    .replace(/^\s*\n/, "")
    .trimEnd();
}

function shownFor(match: string, groups: Record<string, string | undefined>): string {
  const { margin, hidden, alt, name } = groups;
  if (margin !== undefined || hidden !== undefined) return margin ?? "";
  if (alt !== undefined) return picture(alt);
  if (name === undefined) return match;
  if (name === "img") return picture(ALT.exec(match)?.slice(1).join(""));
  return DRESSING.test(name) ? "" : `<${name}>`;
}

/** Bots give a finding's priority as a badge. */
function picture(alt: string | undefined): string {
  return `[image${alt ? `: ${alt}` : ""}]`;
}
