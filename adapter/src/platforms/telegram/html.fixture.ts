const STYLES = ["b", "strong", "i", "em", "u", "ins", "s", "strike", "del", "tg-spoiler"];
const TAGS = [...STYLES, "a", "code", "pre", "blockquote"];
const NAMED: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"' };
const PIECE = /<(\/?)([a-z-]+)((?: [a-z-]+="[^"<>]*")*)>|&(lt|gt|amp|quot);|&#(\d+);|[^<>&]+/y;

function mayHold(outer: string, inner: string) {
  if (outer === "pre" && inner === "code") return true;
  if ([outer, inner].some((tag) => tag === "pre" || tag === "code")) return false;
  return STYLES.includes(outer) || STYLES.includes(inner);
}

/** The text that Telegram would show. Throws on whatever the Bot API's rules for HTML forbid. */
export function parseTelegramHtml(html: string): string {
  const open: string[] = [];
  let text = "";
  for (PIECE.lastIndex = 0; PIECE.lastIndex < html.length; ) {
    const offset = PIECE.lastIndex;
    const [piece, closes, tag, , named, code] = PIECE.exec(html) ?? [];
    if (piece === undefined) throw new Error(`Unexpected character at offset ${offset}`);
    if (tag === undefined) {
      text += named ? NAMED[named] : code ? String.fromCodePoint(Number(code)) : piece;
    } else if (closes) {
      if (open.pop() !== tag) throw new Error(`Unmatched end tag "${tag}" at offset ${offset}`);
    } else {
      if (!TAGS.includes(tag)) throw new Error(`Unsupported start tag "${tag}"`);
      if (!open.every((outer) => mayHold(outer, tag))) throw new Error(`"${tag}" cannot be nested`);
      open.push(tag);
    }
  }
  if (open.length > 0) throw new Error(`Can't find end tag corresponding to start tag ${open[0]}`);
  return text;
}
