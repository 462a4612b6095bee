// Bots report on their own progress in comments, and mark those in no common way. A note that is
// taken for a finding costs a turn, and a finding that is taken for a note is lost. So these rules
// know only phrases and words that ask for nothing, and give way at any sign of a finding.

const PROGRESS_PHRASE =
  /\b(review (is |was |has been )?(queued|skipped|paused|in progress|started|triggered)|reviews paused|skipp(ed|ing) (the |this )?review|currently (processing|reviewing)|(is|am|'m) (now )?(working|reviewing|analy[sz]ing)(…|\.| on | (this|the|your) )|(rate|usage|review|quota) limits? (exceeded|reached)|reached your .{0,30}limit|deploy(ment)? preview|preview deployment|latest updates on your projects)/i;

const PROGRESS_WORDS = new Set(
  `a about addressed ago all am an analysis analyzing analyzed are at automatic be been build building
   built by canceled cancelled change changes check checking checks code commit commits complete
   completed deployed deploying deployment done draft duration few file files finished for from has have
   i image in is it job last latest lgtm looks good minute minutes moment new now of on passed passing
   paused pending please pm position pr preview processed processing progress pull push queue queued
   ready request review reviewed reviewing run running seconds shortly skipped skipping soon started
   starting status success successful successfully the this to triggered up update updated utc view
   visit wait waiting was will working your jan feb mar apr may jun jul aug sep oct nov dec`.split(
    /\s+/,
  ),
);

const FINDING =
  /```|\w\.\w+:\d|\b(should|must|needs?|fix|bugs?|errors?|fail\w*|missing|issues?|findings?|problems?|warnings?|vulnerab\w+|suggestions?|consider|nitpicks?|actionable|lines? \d+)\b/i;

/** These look like findings, and are not. */
const NO_FINDING =
  /\b(no|0|zero|not find any|n't find any) (new |major |actionable )*(bug|error|issue|finding|problem|warning|suggestion|comment)s?( (were )?(found|generated))?|actionable comments posted: 0|\[!warning\]/gi;

/** Links, commit ids and times, which differ at each push. */
const CHANGING =
  /https?:\/\/\S+|\b(?=[a-f]*\d)[\da-f]{7,40}\b|\d{4}-\d\d-\d\d\S*|(?<![\w.])\d\d?:\d\d(:\d\d)?( ?[ap]m)?/gi;

const HEADING_LENGTH = 200;
const MAX_NOTE_LENGTH = 2000;

/** Whether a bot's text, as a reader sees it, only says how the bot is getting on. */
export function isStatusNote(text: string): boolean {
  const rest = withoutNoise(text);
  if (FINDING.test(rest)) return false;
  const hasHeading =
    rest.length < MAX_NOTE_LENGTH && PROGRESS_PHRASE.test(rest.slice(0, HEADING_LENGTH));
  return hasHeading || wordsIn(rest).every((word) => PROGRESS_WORDS.has(word));
}

/** Whether the lines that a bot has changed differ from the `earlier` text only in how things stand. */
export function isStatusRewrite(changed: string, earlier: string): boolean {
  const knownLines = new Set(withoutNoise(earlier).split("\n"));
  const knownWords = new Set(wordsIn(withoutNoise(earlier)));
  const isRewrite = (line: string): boolean =>
    !FINDING.test(line) &&
    wordsIn(line).every((word) => knownWords.has(word) || PROGRESS_WORDS.has(word));
  return withoutNoise(changed)
    .split("\n")
    .every((line) => knownLines.has(line) || isRewrite(line));
}

function withoutNoise(text: string): string {
  return text.replace(CHANGING, "").replace(NO_FINDING, "");
}

/** A number is no word, and neither is its unit. */
function wordsIn(text: string): string[] {
  return text.toLowerCase().match(/(?<![\p{L}\d])\p{L}[\p{L}\d]*(\.\p{L}+)?/gu) ?? [];
}
