const UNITS = [
  { unit: "year", ms: 365 * 86_400_000 },
  { unit: "month", ms: 30 * 86_400_000 },
  { unit: "day", ms: 86_400_000 },
  { unit: "hour", ms: 3_600_000 },
  { unit: "minute", ms: 60_000 },
] as const;

/** Making a format costs far more than using one, and every row has a time. */
const formats = new Map<string, Intl.RelativeTimeFormat>();

/** "5m ago" for a negative offset, "in 2h" for a positive one, and nothing within a minute. */
export function describeTime(offsetMs: number, locale: string): string | undefined {
  const format =
    formats.get(locale) ??
    new Intl.RelativeTimeFormat(locale, { style: "narrow", numeric: "auto" });
  formats.set(locale, format);
  const largest = UNITS.find(({ ms }) => Math.abs(offsetMs) >= ms);
  if (largest === undefined) return undefined;
  return format.format(Math.trunc(offsetMs / largest.ms), largest.unit);
}
