/** How a platform writes and measures a message. The core labels and splits by it. */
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
  /** A reply that is only this posts nothing. */
  sentinel?: string;
  /** Markup that carries `id` unseen, so that `findSent` can recognise the message later. */
  marker?(id: string): string;
}
