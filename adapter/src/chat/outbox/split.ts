import type { Dialect } from "./dialect.ts";
import { type Draft, fits } from "./render.ts";

/** Where a reader would rather see a message end, best first. */
const BREAKS = ["\n\n", "\n", " "];
/** Repeating a longer opening line would crowd out the code, so the bare fence stands for it. */
const MAX_REOPENED_LENGTH = 40;

const FENCE_LINE = /^( {0,3})(`{3,}(?=[^`]*$)|~{3,})(.*)$/s;

const graphemes = new Intl.Segmenter();

/**
 * Cuts `whole.body` into bodies that each fit the dialect once labelled, marked and rendered. The
 * raw text is cut, never the markup, so every body is well formed by itself. Undefined if the limit
 * leaves no room for text.
 */
export function split(dialect: Dialect, whole: Draft): string[] | undefined {
  const hasFences = whole.kind === "markdown" && dialect.fromMarkdown !== undefined;
  const bodies: string[] = [];
  let rest = whole.body;
  let reopening = "";

  function bodyUpTo(end: number): string {
    const text = reopening + rest.slice(0, end);
    const fence = hasFences ? openFence(text) : undefined;
    if (fence === undefined) return text;
    return `${text}${text.endsWith("\n") ? "" : "\n"}${fence.closing}`;
  }

  while (rest !== "") {
    const mentions = bodies.length === 0 ? whole.mentions : undefined;
    const end = chooseEnd(rest, dialect.limit.size, (candidate) =>
      fits(dialect, { ...whole, mentions, body: bodyUpTo(candidate) }),
    );
    if (end === 0) return undefined;
    const piece = rest.slice(0, end);
    if (piece.trim() !== "") bodies.push(bodyUpTo(end));
    const fence = hasFences ? openFence(reopening + piece) : undefined;
    const line =
      fence && [fence.opening, fence.closing].find(({ length }) => length <= MAX_REOPENED_LENGTH);
    reopening = line ? `${line}\n` : "";
    rest = rest.slice(end);
  }
  return bodies;
}

function chooseEnd(text: string, limit: number, fitsUpTo: (end: number) => boolean): number {
  if (text.length <= limit && fitsUpTo(text.length)) return text.length;
  const longest = longestFit(text, limit, fitsUpTo);
  const head = text.slice(0, longest);
  const breaks = BREAKS.map((gap) => head.lastIndexOf(gap) + gap.length);
  const graphemeStart = graphemes.segment(text.slice(0, longest + 2)).containing(longest)?.index;
  // Markup can grow as its text shrinks, as when a cut leaves a mark unpaired, so each is measured.
  const neat = [...breaks, graphemeStart ?? 0].find(
    (end) => end > longest / 2 && end <= longest && fitsUpTo(end),
  );
  return neat ?? longest;
}

function longestFit(text: string, limit: number, fitsUpTo: (end: number) => boolean): number {
  let low = 0;
  let high = Math.min(text.length, limit);
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fitsUpTo(wholeCodePoints(text, middle))) low = middle;
    else high = middle - 1;
  }
  return wholeCodePoints(text, low);
}

function wholeCodePoints(text: string, end: number): number {
  const splitsPair = (text.codePointAt(end - 1) ?? 0) > 0xffff;
  return splitsPair ? end - 1 : end;
}

interface Fence {
  /** The line that opened the block, with its language. */
  opening: string;
  closing: string;
}

/** The fenced code block that is still open where `markdown` ends, if there is one. */
function openFence(markdown: string): Fence | undefined {
  let open: Fence | undefined;
  for (const line of markdown.split(/\r\n?|\n/)) {
    const [, indent, run, rest] = FENCE_LINE.exec(line) ?? [];
    if (run === undefined) continue;
    if (open === undefined) open = { opening: line, closing: `${indent}${run}` };
    else if (run.startsWith(open.closing.trim()) && /^[ \t]*$/.test(rest ?? "")) open = undefined;
  }
  return open;
}
