import { stripVTControlCharacters } from "node:util";

const LINES_BEFORE_ERROR = 40;
const LINES_AFTER_CLUE = 3;
const MAX_CLUE_LINES = 24;
const MAX_CLUES_LENGTH = 1200;
const MAX_TAIL_LENGTH = 2400;
/** Before cleaning, so with room for a timestamp and many colour codes. */
const MAX_RAW_LINE_LENGTH = 2000;
const MAX_LINE_LENGTH = 300;
const TIMESTAMP = /^\uFEFF?\d{4}-\d\d-\d\dT[\d:.]+Z ?/;

const STEP_START = /^(##\[group\]Run |Post job cleanup)/;
const RUNNER_NOISE = /^##\[(endgroup|debug)\]/;
const ERROR_MARK = "##[error]";

/** How compilers and test runners announce a fault. Plain "error" is in too many tests' names. */
const CLUE =
  /##\[error\]|\b(FAIL(ED)?|ERROR|Traceback|panic(ked)?|not ok)\b|(Error|Exception):|\b(error|fatal)(:|\[| [A-Z]+\d)|[✗✖✕×●] /;

interface Line {
  number: number;
  text: string;
}

/** What is kept of one step: its first signs of a fault, and its latest lines. */
interface Step {
  clues: Line[];
  tail: Line[];
  /** The tail as it was at the step's last error mark. */
  tailAtError: Line[] | undefined;
  lastClueNumber: number;
}

/**
 * The part of an Actions log that shows why the job failed, in constant memory. The end of the log
 * is only clean-up. Of several failed steps the first and the last are shown: the first may have
 * been allowed to fail, and the last may be a mere consequence.
 */
export async function excerptOfLog(chunks: AsyncIterable<string>): Promise<string | undefined> {
  const wholeLog = newStep();
  let step = newStep();
  let firstFailed: Step | undefined;
  let lastFailed: Step | undefined;
  let lineCount = 0;

  await forEachLogLine(chunks, (text) => {
    if (text === "" || RUNNER_NOISE.test(text)) return;
    if (STEP_START.test(text)) step = newStep();
    lineCount += 1;
    const line = { number: lineCount, text };
    const isClue = CLUE.test(text);
    remember(step, line, isClue);
    if (firstFailed === undefined) remember(wholeLog, line, isClue);
    if (text.startsWith(ERROR_MARK)) {
      step.tailAtError = [...step.tail];
      firstFailed ??= step;
      lastFailed = step;
    }
  });

  const shown = new Set([firstFailed ?? wholeLog, lastFailed ?? wholeLog]);
  return lineCount === 0 ? undefined : render([...shown].flatMap(linesToShow), lineCount);
}

function newStep(): Step {
  return { clues: [], tail: [], tailAtError: undefined, lastClueNumber: Number.NEGATIVE_INFINITY };
}

function remember(step: Step, line: Line, isClue: boolean): void {
  if (isClue) step.lastClueNumber = line.number;
  const nearClue = line.number - step.lastClueNumber <= LINES_AFTER_CLUE;
  if (nearClue && step.clues.length < MAX_CLUE_LINES) step.clues.push(line);
  step.tail.push(line);
  if (step.tail.length > LINES_BEFORE_ERROR) step.tail.shift();
}

function linesToShow({ clues, tail, tailAtError }: Step): Line[] {
  const ending = takeWithin((tailAtError ?? tail).toReversed(), MAX_TAIL_LENGTH).reverse();
  const earlier = clues.filter(({ number }) => number < (ending[0]?.number ?? 0));
  return [...takeWithin(earlier, MAX_CLUES_LENGTH), ...ending];
}

function takeWithin(lines: Line[], maxLength: number): Line[] {
  let length = 0;
  return lines.filter(({ text }) => {
    length += text.length + 1;
    return length <= maxLength;
  });
}

function render(lines: Line[], lineCount: number): string {
  const rendered: string[] = [];
  let previous = 0;
  for (const { number, text } of lines) {
    rendered.push(...gap(number - previous - 1), text.replace("##[group]", ""));
    previous = number;
  }
  return [...rendered, ...gap(lineCount - previous)].join("\n");
}

function gap(lines: number): string[] {
  return lines > 0 ? [`[${lines} ${lines === 1 ? "line" : "lines"} left out]`] : [];
}

/**
 * Calls `onLine` with each line as a reader would see it. Node's `readline` would hold a whole line
 * in memory, and a minified bundle or a progress bar can make one line as long as the log.
 */
async function forEachLogLine(
  chunks: AsyncIterable<string>,
  onLine: (line: string) => void,
): Promise<void> {
  let unfinished = "";
  for await (const chunk of chunks) {
    const pieces = chunk.split("\n");
    const last = pieces.pop() ?? "";
    for (const piece of pieces) {
      onLine(clean(extend(unfinished, piece)));
      unfinished = "";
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
  const seen = text.slice(text.lastIndexOf("\r") + 1);
  const isCut = seen.length > MAX_LINE_LENGTH || raw.length === MAX_RAW_LINE_LENGTH;
  return isCut ? `${seen.slice(0, MAX_LINE_LENGTH).toWellFormed()} [line cut]` : seen;
}
