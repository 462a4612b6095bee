/** One way in which programs announce a fault. Its weight is how much such a line tends to explain. */
export interface Sign {
  weight: number;
  pattern: RegExp;
}

function sign(weight: number, ...patterns: RegExp[]): Sign {
  return { weight, pattern: new RegExp(patterns.map(({ source }) => source).join("|")) };
}

/** A line belongs to the first sign that it shows. */
const SIGNS: readonly Sign[] = [
  // The process was ended: by memory, time, the disk or a crash.
  sign(
    10,
    /[Oo]ut of memory|OutOfMemory|\bKilled\b|No space left|Segmentation fault|Fatal \w+ error/,
    /\bpanic(:|ked at)|[Tt]imed out (after|in)|exceeded the maximum|[Tt]imeout of \d/,
  ),
  // A compiler or a linter names a place.
  sign(
    10,
    /[\d)\]]:? (- )?(fatal )?error\b|\berror(\[\w+\]| [A-Z]+\d+):|\berror [-•] |^e: /,
    /\.\w+:\[\d+,\d+\]|\.\w+:\d+:\d+: [A-Z]+\d+ |undefined reference|CMake Error/,
  ),
  // A test says what it expected.
  sign(
    10,
    /Assertion\w*(Error|Failure)|[Aa]ssertion.{0,40} failed|^E {2,}\S|Failure\/Error/,
    /^\s*(Expected|Received|expected|got):? |Error Trace:/,
  ),
  // A test or a task is named as failed.
  sign(8, /\b(FAIL(ED|URE)?|not ok)\b|[✗✖✕×●❌✘] |\.{4}Failed$|^\s*Failed \S+ \[|^\s*\d+\) \S/),
  sign(7, /\w(Error|Exception|Failure)(:| \[|$)|Traceback|Caused by:|What went wrong/),
  sign(6, /##\[error\]|::error\b|\b([Ee]rror|[Ff]atal):|\bnpm (error|ERR!)|\bERR_\w|^E: /),
  sign(
    4,
    /not found|[Nn]o such file|[Dd]enied|\b([Cc]annot|[Cc]ould not|[Uu]nable to|[Ff]ailed to) /,
    /[Ww]ould reformat|not (properly )?formatted|^\[warn\] |violations?\b/,
  ),
  // Programs that work well log these too.
  sign(3, /\b(ERROR|FATAL)\b|\b[1-9]\d* (failed|failing|errors?)\b|\bfailed\b/),
];

const ANY_SIGN = new RegExp(SIGNS.map(({ pattern }) => pattern.source).join("|"));

/** A warning, or the name of a test that passed, may hold any of those words. */
const HARMLESS =
  /^\s*(ok|PASS|[✓✔√]|--- PASS:|=== RUN) |\b(PASSED|XFAIL)\b|\.\.\. ok$|\bwarning:|\[WARN(ING)?\]/;

export function signOf(line: string): Sign | undefined {
  if (!ANY_SIGN.test(line) || HARMLESS.test(line)) return undefined;
  return SIGNS.find(({ pattern }) => pattern.test(line));
}
