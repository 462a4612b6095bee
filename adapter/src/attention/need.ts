import { hash } from "node:crypto";
import { counted, isoTime } from "@homeward/base";
import type { Schemas } from "@homeward/sdk";
import { oneLine } from "../channels/untrusted-text.ts";

const ID_DIGITS = 8;
const MAX_TEXT_LENGTH = 600;
const MAX_PR_URLS = 100;

/** What stops the most comes first. A kind that is not here comes last. */
const ORDER = [
  ...["storage", "daemon", "setup", "channel", "agent", "permission", "held", "silent"],
  ...["waiting", "dead", "paused", "unreadable", "unwatched", "lookup", "sender"],
];

export type Item = Schemas["AttentionItem"];

export interface NamedPr {
  url: string;
  /** As a command takes it. */
  name: string;
}

/** One finding of one source. Those with the same kind and key become one item. */
export interface Need {
  kind: string;
  /** The same for as long as it lasts, whatever else changes. */
  key: string;
  cause: string;
  remedy: string;
  dismissible?: boolean | undefined;
  /** It is read from the inbox, so it cannot flicker as an outage does, or go unseen after a restart. */
  isStored?: boolean;
  sinceMs?: number | undefined;
  retryAtMs?: number | undefined;
  channel?: string | undefined;
  sender?: string | undefined;
  sessionId?: string | undefined;
  pr?: NamedPr | undefined;
  /** How many of that pull request's events it holds up. */
  events?: number | undefined;
}

export interface Listed {
  item: Item;
  isStored: boolean;
}

/** Our messages say what happened in their first sentence, and what to do in the rest, if anything. */
export function advice(message: string, otherwise: string): Pick<Need, "cause" | "remedy"> {
  const [, cause = message, remedy = otherwise] =
    /^(.+?\.) (?![^(]*\))([A-Z].*)$/s.exec(message) ?? [];
  return { cause, remedy };
}

export function toList(needs: readonly Need[]): Listed[] {
  const rank = ({ kind }: Item): number => ORDER.indexOf(kind) + 1 || ORDER.length + 1;
  return [...Map.groupBy(needs, ({ kind, key }) => `${kind} ${key}`)]
    .map(([name, alike]) => ({
      item: toItem(hash("sha256", name).slice(0, ID_DIGITS), alike as [Need, ...Need[]]),
      isStored: alike.every(({ isStored }) => isStored),
    }))
    .sort((one, other) => rank(one.item) - rank(other.item));
}

function toItem(id: string, alike: [Need, ...Need[]]): Item {
  const [{ kind, cause, remedy, dismissible = true, channel, sender, sessionId }] = alike;
  const events = alike.reduce((sum, need) => sum + (need.events ?? 0), 0);
  const concerned = events > 0 ? alike.filter((need) => need.events) : alike;
  const prs = new Map(concerned.flatMap(({ pr }) => (pr ? [[pr.url, pr.name]] : [])));
  return {
    id,
    kind,
    cause: oneLine(cause, MAX_TEXT_LENGTH) + whatWaits(events, [...prs.values()]),
    remedy: oneLine(remedy, MAX_TEXT_LENGTH),
    dismissible,
    since: earliest(alike.map(({ sinceMs }) => sinceMs)),
    retryAt: earliest(alike.map(({ retryAtMs }) => retryAtMs)),
    channel,
    sender,
    sessionId,
    prUrls: [...prs.keys()].slice(0, MAX_PR_URLS),
    events: events || undefined,
  };
}

function whatWaits(events: number, [first, ...others]: string[]): string {
  if (events === 0) return "";
  const more = others.length > 0 ? ` and ${counted(others.length, "other")}` : "";
  return ` ${counted(events, "event")} ${events === 1 ? "waits" : "wait"} on ${first}${more}.`;
}

function earliest(times: (number | undefined)[]): string | undefined {
  const first = times.reduce<number>((least, time) => Math.min(least, time || least), Infinity);
  return first === Infinity ? undefined : isoTime(first);
}
