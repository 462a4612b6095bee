const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };
/** An underscore inside a word is no emphasis. */
const INLINE_MARK = /[\\`*[\]~|]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu;
const BLOCK_MARK = /^([ \t]*)([#+=-])|^([ \t]*\d+)([.)])(?=\s|$)/gm;

/**
 * Markdown that shows `text` as it is, with no more backslashes than that takes. Chat clients know
 * only some escapes, and show the rest: in a command that a person must copy, or in a link.
 */
export function escapeSparingly(text: string): string {
  return escapeEntities(text)
    .replace(INLINE_MARK, "\\$&")
    .replace(BLOCK_MARK, "$1$3\\$2$4")
    .replace(/(?<=\S)\n(?=\S)/g, "  \n");
}

export function escapeEntities(text: string): string {
  return text.replace(/[&<>]/g, (character) => ENTITIES[character] ?? character);
}
