// Bots report on their own progress in comments, and mark those in no common way. A note that is
// taken for a finding costs a turn, and a finding that is taken for a note is lost. So these rules
// know only phrases and words that ask for nothing, and give way at any sign of a finding.

const PROGRESS_PHRASE = anyOf(
  /\breviews? (is |was |has been )?(queued|skipped|paused|resumed|in progress|started|triggered|failed|rate.limited)/,
  /\bskipp(ed|ing) (the |this )?review|\bcurrently (processing|reviewing)|\blatest \w+ review activity/,
  /(\bis|\bam|'m) (now )?(working(?!\.(?!\.))|reviewing|analy[sz]ing)(…|\.| on | (this|the|your) )/,
  /\b(rate|usage|review|quota) limits? (exceeded|(ha(s|ve) been )?reached)|\breached your .{0,30}limit/,
  /\bdeploy(ment)? preview|\bpreview deployment|\blatest updates on your projects/,
  /n't find any major issues/,
);

/** An account of the pull request's own changes, which the bot writes anew at each push. */
const SUMMARY_HEADING = /^\W*(<summary>\W*)?(walkthrough|summary of changes)\b/im;

const PROGRESS_WORDS = new Set(
  `a about addressed ago all am an analysis analyzing analyzed are at automatic be been build building
   built by canceled cancelled change changes check checking checks code commit commits complete
   completed deployed deploying deployment done draft duration few file files finished for from has have
   i image in is it job last latest lgtm looks good minute minutes moment new now of on passed passing
   paused pending please pm position pr preview processed processing progress pull push queue queued
   ready request review reviewed reviewing run running seconds shortly skipped skipping soon sorry started
   starting status success successful successfully the this to triggered up update updated utc view
   visit wait waiting was will working you your jan feb mar apr may jun jul aug sep oct nov dec`.split(
    /\s+/,
  ),
);

/** A note can end in pages of help and advertising, which have the words of a finding but not these. */
const SURE_FINDING = anyOf(
  /```(diff|suggestion)|\w\.\w+:\d|❌|\bpotential issue|\bnitpick/,
  /\b[1-9]\d* (new )?(bug|error|issue|finding|problem)|actionable comments posted: [1-9]/,
);

const FINDING = anyOf(
  SURE_FINDING,
  /```|\blines? \d|\b(should|must|needs?|fix|consider|missing|fail\w*|vulnerab\w+)\b/,
  /\b(bug|error|issue|finding|problem|warning|suggestion)s?\b/,
);

/** These look like findings, and are not. */
const NO_FINDING =
  /\b(no|0|zero) (new |major |actionable )*(bug|error|issue|finding|problem|warning|suggestion|comment)s?( (were )?(found|generated))?|actionable comments posted: 0|\[!warning\]/gi;

/** Links, commit ids and times, which differ at each push. */
const CHANGING =
  /https?:\/\/\S+|\b(?=[a-f]*\d)[\da-f]{7,40}\b|\d{4}-\d\d-\d\d\S*|(?<![\w.])\d\d?:\d\d(:\d\d)?( ?[ap]m)?/gi;

const HEADING_LENGTH = 400;
/** Room for names, and for a greeting. With more, the phrase is only part of something else. */
const OTHER_WORDS = { inItsSentence: 3, beforeIt: 8 };
const SENTENCE_END = /\n|(?<=[.!?…])\s/;

/** Whether a bot's text, as a reader sees it, only says how the bot is getting on. */
export function isStatusNote(text: string): boolean {
  const rest = withoutNoise(text);
  const heading = headingOf(rest);
  if (startsWithPhrase(heading)) {
    return !FINDING.test(heading.replace(PROGRESS_PHRASE, "")) && !SURE_FINDING.test(rest);
  }
  return !FINDING.test(rest) && wordsIn(rest).every((word) => PROGRESS_WORDS.has(word));
}

/** Whether the lines that a bot's edit has `changed` differ from the earlier text only in how things stand. */
export function isStatusRewrite(changed: string, whole: string, earlier: string): boolean {
  if (isStatusNote(whole)) return true;
  const knownLines = new Set(withoutNoise(earlier).split("\n"));
  const lines = withoutNoise(changed)
    .split("\n")
    .filter((line) => !knownLines.has(line));
  if (SUMMARY_HEADING.test(earlier) && SUMMARY_HEADING.test(whole)) {
    return !lines.some((line) => SURE_FINDING.test(line));
  }
  const knownWords = new Set(wordsIn(withoutNoise(earlier)));
  const isKnown = (word: string): boolean => knownWords.has(word) || PROGRESS_WORDS.has(word);
  return lines.every((line) => !FINDING.test(line) && wordsIn(line).every(isKnown));
}

function startsWithPhrase(heading: string): boolean {
  const found = PROGRESS_PHRASE.exec(heading);
  if (found === null) return false;
  const earlier = heading.slice(0, found.index).split(SENTENCE_END);
  const [end] = heading.slice(found.index).replace(PROGRESS_PHRASE, keepStop).split(SENTENCE_END);
  return (
    otherWords(`${earlier.pop()} ${end}`) <= OTHER_WORDS.inItsSentence &&
    otherWords(earlier.join(" ")) <= OTHER_WORDS.beforeIt
  );
}

function keepStop(phrase: string): string {
  return /[.…]$/.test(phrase) ? ". " : "";
}

/** Tags and mentions are not counted. */
function otherWords(text: string): number {
  const words = wordsIn(text.replace(/<[^<>]*>|@[\w-]+/g, " "));
  return words.filter((word) => !PROGRESS_WORDS.has(word)).length;
}

/** How it begins, up to anything that is folded away or ruled off. */
function headingOf(text: string): string {
  return text.slice(0, HEADING_LENGTH).split(/<details>|\n---/)[0] ?? "";
}

function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"), "i");
}

function withoutNoise(text: string): string {
  return text.replace(CHANGING, "").replace(NO_FINDING, "");
}

/** A number is no word, and neither is its unit. */
function wordsIn(text: string): string[] {
  return text.toLowerCase().match(/(?<![\p{L}\d])\p{L}[\p{L}\d]*(\.\p{L}+)?/gu) ?? [];
}
