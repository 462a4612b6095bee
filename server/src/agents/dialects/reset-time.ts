import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from "@homeward/base";

const TIMESTAMP = /\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[+-]\d\d:\d\d)/;
const CLOCK_TIME =
  /(?:try again|resets?)(?: at| on)? (?:([a-z]{3} \d\d?)(?:st|nd|rd|th)?(?:, (\d{4}))?,? (?:at )?)?(\d\d?)(:\d\d)? ?([ap]m)/i;
const DURATION = /(?:try again|retry|resets?) (?:in|after) ((?:[\d.]+ ?[a-z]+,? ?)+)/i;
const UNIT_MS: Readonly<Record<string, number>> = {
  d: DAY_MS,
  h: HOUR_MS,
  m: MINUTE_MS,
  s: SECOND_MS,
};

/** When a usage limit ends. Agents say so only in their words for people. */
export function readResetTime(text: string, now: number): number | undefined {
  const [timestamp = ""] = TIMESTAMP.exec(text) ?? [];
  return Date.parse(timestamp) || readClockTime(text, now) || readDuration(text, now);
}

/** "5:42 AM", "3pm" or "Dec 30th, 2026 5:42 AM", in the machine's own time zone. */
function readClockTime(text: string, now: number): number | undefined {
  const [, day, year, hour, minutes = ":00", half] = CLOCK_TIME.exec(text) ?? [];
  if (hour === undefined) return undefined;
  const today = new Date(now);
  const date = day === undefined ? today.toDateString() : `${day} ${year ?? today.getFullYear()}`;
  const time = new Date(`${date} ${hour}${minutes} ${half}`);
  // A time that has only just passed is a limit that ends late, and not tomorrow's.
  const hasPassed = time.getTime() < now - HOUR_MS;
  if (hasPassed && day === undefined) time.setDate(time.getDate() + 1);
  else if (hasPassed && year === undefined) time.setFullYear(time.getFullYear() + 1);
  // The seconds were cut off.
  return time.getTime() + MINUTE_MS;
}

/** "2h3m4s" or "4 days 2 hours". */
function readDuration(text: string, now: number): number | undefined {
  const parts = [...(DURATION.exec(text)?.[1] ?? "").matchAll(/([\d.]+) ?(ms|[dhms])/g)];
  const waitMs = parts.reduce(
    (sum, [, count, unit = ""]) => sum + Number(count) * (UNIT_MS[unit] ?? 1),
    0,
  );
  return waitMs > 0 ? now + Math.ceil(waitMs) : undefined;
}
