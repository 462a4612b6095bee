const ASCII_PUNCTUATION = /[!-/:-@[-`{-~]/g;
/** At the start of a line, because a person who quotes a reply copies its marker too. */
const MARKER = /^<!-- homeward:/m;

/** How a platform writes and measures a message. The chat labels and splits by it. */
export interface Dialect {
  /** The largest message, markup included. Characters are UTF-16 units, as `length` counts them. */
  limit: { size: number; unit: "characters" | "bytes" };
  /** Markup that shows `text` exactly as it is. Used for labels and for Homeward's own notices. */
  escape(text: string): string;
  /**
   * Markup for a piece of an agent's Markdown. Leave it out if the platform shows plain text.
   * With it, a code block that is split is closed in one message and reopened in the next.
   */
  fromMarkdown?(markdown: string): string;
  /** Set where markup at the start of a line has a meaning, which a label before it would spoil. */
  labelOnOwnLine?: boolean;
  /** What addresses the sender, if anything. It stands before the label, in the first part only. */
  mention?(address: string, form: "markup" | "plain"): string | undefined;
  /** A reply that is only this posts nothing. */
  sentinel?: string;
  /** Markup that carries `id` unseen, so that `findSent` can recognise the message later. */
  marker?(id: string): string;
}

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
