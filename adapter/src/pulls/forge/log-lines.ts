import { setImmediate } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";

/** Before cleaning, so with room for a timestamp and many colour codes. */
const MAX_RAW_LINE_LENGTH = 4000;
/** A webhook needs dozens of turns of the event loop, and waits for this much at each. */
const CHARACTERS_BETWEEN_PAUSES = 8 * 1024;
/** GitLab's runner adds the number and the kind of the stream. */
const TIMESTAMP = /^\uFEFF?\d{4}-\d\d-\d\dT[\d:.]+Z ?(?:\d[\da-f][OE][ +])?/;
/** Where GitLab's page folds a log. Anywhere but at a line's end, a carriage return hides it. */
const SECTION_MARK = /section_(?:start|end):\d+:\S+$/;

/**
 * Calls `onLine` with each line as a reader would see it. Node's `readline` would hold a whole line
 * in memory, and a minified bundle or a progress bar can make one line as long as the log.
 */
export async function forEachLogLine(
  chunks: AsyncIterable<string>,
  onLine: (line: string) => void,
): Promise<void> {
  let unfinished = "";
  let sincePause = 0;
  for await (const chunk of chunks) {
    const pieces = chunk.split("\n");
    const last = pieces.pop() ?? "";
    for (const piece of pieces) {
      onLine(clean(extend(unfinished, piece)));
      unfinished = "";
      sincePause += piece.length + 1;
      if (sincePause < CHARACTERS_BETWEEN_PAUSES) continue;
      // A download that is ahead of us never makes us wait, and nothing else would get a turn.
      await setImmediate();
      sincePause = 0;
    }
    unfinished = extend(unfinished, last);
  }
  if (unfinished !== "") onLine(clean(unfinished));
}

function extend(line: string, piece: string): string {
  return line + piece.slice(0, MAX_RAW_LINE_LENGTH - line.length);
}

function clean(raw: string): string {
  const text = stripVTControlCharacters(raw.replace(TIMESTAMP, "")).trimEnd();
  // A progress bar redraws itself after each carriage return; only its last state is seen.
  const seen = text.slice(text.lastIndexOf("\r") + 1).replace(SECTION_MARK, "");
  return raw.length === MAX_RAW_LINE_LENGTH ? `${seen.toWellFormed()} [line cut]` : seen;
}
