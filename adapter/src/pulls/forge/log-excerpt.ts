import { gunzipSync, gzipSync } from "node:zlib";
import { forEachLogLine } from "./log-lines.ts";
import { type Sign, signOf } from "./log-signs.ts";
import type { JobLog } from "./observation.ts";

const EXCERPT_LENGTH = 6000;
const BRIEF_LENGTH = 2400;
const MAX_KEPT_LENGTH = 1_000_000;
const MAX_LINE_LENGTH = 400;
const GAP_LENGTH = "[1000000 lines left out]\n".length;

const CLUES_FROM_EACH_END = 12;
const LINES_BEFORE_CLUE = 3;
const LINES_AFTER_CLUE = 8;
const TAIL_LINES = 40;
const TAIL_WEIGHT = 10;
/** A step that passed can hold the cause, as with `make || true`. Only its strongest signs count. */
const PASSED_STEP_SHARE = 0.3;
const STRONG_WEIGHT = 10;

const STEP_START = /^(##\[group\]Run |Post job cleanup)/;
const SCRIPT_END = /^shell: /;
const RUNNER_NOISE = /^##\[(endgroup|debug)\]/;
const ERROR_MARK = "##[error]";

interface Line {
  number: number;
  text: string;
}

interface Clue {
  line: Line;
  /** Its text without numbers. Of lines that differ only in those, the first stands for all. */
  shape: string;
  around: Line[];
}

/** What is kept of a step, or of the whole log: each sign's first and latest clues, and the end. */
interface Stretch {
  title: Line | undefined;
  clues: Map<Sign, Clue[]>;
  tail: Line[];
}

/**
 * Reads a job's log in constant memory, and picks the lines that best explain why it failed. Of
 * several failed steps the first and the last count: the first may have been allowed to fail, and the
 * last may be a mere consequence. A log that marks no step as failed counts as one step.
 */
export async function excerptOfLog(chunks: AsyncIterable<string>): Promise<JobLog | undefined> {
  const kept = keepEnd();
  const whole = newStretch(undefined);
  let step = newStretch(undefined);
  let firstFailed: Stretch | undefined;
  let lastFailed: Stretch | undefined;
  let openClues: Clue[] = [];
  let lineCount = 0;

  await forEachLogLine(chunks, (text) => {
    if (text === "" || RUNNER_NOISE.test(text)) return;
    kept.add(text);
    lineCount += 1;
    const line = { number: lineCount, text: cutLine(text) };
    if (STEP_START.test(text)) [step, openClues] = [newStretch(line), []];
    // The runner prints a step's script first, with every message that it might give.
    if (SCRIPT_END.test(text)) forgetStep(step, whole);

    if (openClues[0] && lineCount - openClues[0].line.number > LINES_AFTER_CLUE) openClues.shift();
    for (const { around } of openClues) around.push(line);
    const sign = signOf(line.text);
    if (sign !== undefined) {
      const shape = line.text.replace(/\d+/g, "");
      const clue = { line, shape, around: step.tail.slice(-LINES_BEFORE_CLUE) };
      for (const stretch of [step, whole]) addClue(stretch, sign, clue);
      openClues.push(clue);
    }
    for (const { tail } of [step, whole]) if (tail.push(line) > TAIL_LINES) tail.shift();
    if (text.startsWith(ERROR_MARK)) {
      lastFailed = { ...step, tail: [...step.tail] };
      if (firstFailed === undefined || firstFailed.title === step.title) firstFailed = lastFailed;
    }
  });
  if (lineCount === 0) return undefined;

  const failed = new Set([firstFailed ?? whole, lastFailed ?? whole]);
  const strongClues = [...whole.clues].filter(([{ weight }]) => weight >= STRONG_WEIGHT);
  const ranked = [
    ...[...failed].flatMap((stretch) => rate(stretch, 1)),
    ...rate({ ...newStretch(undefined), clues: new Map(strongClues) }, PASSED_STEP_SHARE),
  ].sort((one, other) => other.worth - one.worth);
  const text = kept.text();
  return {
    logExcerpt: render(takeWithin(ranked, EXCERPT_LENGTH), lineCount),
    logBrief: render(takeWithin(ranked, BRIEF_LENGTH), lineCount),
    ...(text.length > EXCERPT_LENGTH && { packedLog: gzipSync(text).toString("base64") }),
  };
}

export function unpackLog(packedLog: string): string {
  return gunzipSync(Buffer.from(packedLog, "base64")).toString();
}

function newStretch(title: Line | undefined): Stretch {
  return { title, clues: new Map(), tail: [] };
}

function forgetStep(step: Stretch, whole: Stretch): void {
  const start = step.title?.number ?? 0;
  step.clues.clear();
  for (const [sign, found] of whole.clues) {
    whole.clues.set(
      sign,
      found.filter(({ line }) => line.number < start),
    );
  }
}

function cutLine(text: string): string {
  if (text.length <= MAX_LINE_LENGTH) return text;
  return `${text.slice(0, MAX_LINE_LENGTH).toWellFormed()} [line cut]`;
}

function addClue({ clues }: Stretch, sign: Sign, clue: Clue): void {
  const found = clues.get(sign) ?? [];
  if (found.some(({ shape }) => shape === clue.shape)) return;
  if (found.push(clue) > 2 * CLUES_FROM_EACH_END) found.splice(CLUES_FROM_EACH_END, 1);
  clues.set(sign, found);
}

/**
 * Each further clue of a sign is worth less, counting from either end, so no flood of one kind can
 * crowd out another. A line near a clue, or near the step's end, is worth less with each line between.
 */
function rate({ title, clues, tail }: Stretch, share: number): { line: Line; worth: number }[] {
  const near = (lines: Line[], to: Line | undefined, worth: number): ReturnType<typeof rate> =>
    lines.map((line) => {
      const distance = Math.abs(line.number - (to?.number ?? 0));
      return { line, worth: (share * worth) / (1 + distance / 3) };
    });
  return [
    ...near(title ? [title] : [], title, TAIL_WEIGHT),
    ...near(tail, tail.at(-1), TAIL_WEIGHT),
    ...[...clues].flatMap(([{ weight }, found]) =>
      found.flatMap(({ line, around }, index) => {
        const place = Math.min(index, found.length - index - 0.5);
        return near([line, ...around], line, weight / (1 + place / 2));
      }),
    ),
  ];
}

function takeWithin(ranked: { line: Line }[], maxLength: number): Line[] {
  const taken = new Map<number, Line>();
  let length = GAP_LENGTH;
  for (const { line } of ranked) {
    if (taken.has(line.number)) continue;
    const neighbours = Number(taken.has(line.number - 1)) + Number(taken.has(line.number + 1));
    const cost = line.text.length + 1 + GAP_LENGTH * (1 - neighbours);
    if (length + cost > maxLength) continue;
    length += cost;
    taken.set(line.number, line);
  }
  return [...taken.values()].sort((one, other) => one.number - other.number);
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

/** Keeps as many of the latest lines as fit the limit. */
function keepEnd(): { add(line: string): void; text(): string } {
  let lines: string[] = [];
  let length = 0;
  let dropped = 0;

  function trim(): void {
    let first = 0;
    while (length > MAX_KEPT_LENGTH) length -= (lines[first++]?.length ?? 0) + 1;
    lines = lines.slice(first);
    dropped += first;
  }

  return {
    add(line: string): void {
      lines.push(line);
      length += line.length + 1;
      if (length > 2 * MAX_KEPT_LENGTH) trim();
    },
    text(): string {
      trim();
      return [...gap(dropped), ...lines].join("\n");
    },
  };
}
