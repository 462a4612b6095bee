import { DAY_MS, HOUR_MS, MINUTE_MS, parsePrLink, SECOND_MS } from "@homeward/base";

export const NO_SESSIONS =
  'No sessions yet. Open a pull request from a hooked agent, or use: homeward run "PROMPT"';

const UNITS = [
  ["day", DAY_MS],
  ["hour", HOUR_MS],
  ["minute", MINUTE_MS],
  ["second", SECOND_MS],
] as const;

/** `3 minutes ago`, `in 2 hours` */
export function relativeTime(time: string, nowMs: number): string {
  const aheadMs = Date.parse(time) - nowMs;
  const [unit, unitMs] = UNITS.find(([, size]) => Math.abs(aheadMs) >= size) ?? [];
  if (unit === undefined) return "just now";
  return new Intl.RelativeTimeFormat("en").format(Math.trunc(aheadMs / unitMs), unit);
}

/** `acme/widgets#9517`, or GitLab's `acme/widgets!9517`. Every command takes either back. */
export function prName(pr: { url: string; number: number; repository?: string }): string {
  const link = parsePrLink(pr.url);
  const { repository = link?.address.repository } = pr;
  if (repository === undefined) return pr.url;
  return `${repository}${link?.forge === "gitlab" ? "!" : "#"}${pr.number}`;
}

/** `Tue 21:05`, in the user's time zone. */
export function clockTime(time: string): string {
  const format = {
    weekday: "short",
    hour: "2-digit",
    minute: "2-digit",
    hourCycle: "h23",
  } as const;
  return new Date(time).toLocaleString("en", format);
}
