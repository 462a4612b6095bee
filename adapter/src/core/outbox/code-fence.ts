const FENCE_LINE = /^( {0,3})(`{3,}(?=[^`]*$)|~{3,})(.*)$/s;

interface Fence {
  /** The line that opened the block, with its language. */
  opening: string;
  closing: string;
}

/** The fenced code block that is still open where `markdown` ends, if there is one. */
export function openFence(markdown: string): Fence | undefined {
  let open: Fence | undefined;
  for (const line of markdown.split(/\r\n?|\n/)) {
    const [, indent, run, rest] = FENCE_LINE.exec(line) ?? [];
    if (run === undefined) continue;
    if (open === undefined) open = { opening: line, closing: `${indent}${run}` };
    else if (run.startsWith(open.closing.trim()) && /^[ \t]*$/.test(rest ?? "")) open = undefined;
  }
  return open;
}
