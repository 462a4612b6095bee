import { isoTime, keyOfAddress, parsePrUrl } from "@homeward/base";
import { PrUrlSchema, type SessionPrSchema } from "@homeward/openapi";
import type { z } from "zod";
import { MAX_BINDINGS_PER_SESSION } from "../limits.ts";

type SessionPr = z.infer<typeof SessionPrSchema>;
export type PrState = NonNullable<SessionPr["state"]>;
export type LinkedIssues = NonNullable<SessionPr["issues"]>;
export type BindingSource = NonNullable<SessionPr["source"]>;

/** A pull request that someone wants bound. */
export interface PrOffer {
  number: number;
  url: string;
  state?: PrState | undefined;
  source?: BindingSource | undefined;
  /** An imported binding keeps its original time. */
  boundAt?: number | undefined;
}

export interface Binding extends PrOffer {
  key: string;
  boundAt: number;
  issues?: LinkedIssues | undefined;
}

/** What is wrong with a pull request, if anything. Every writer of bindings goes through this rule. */
export function faultOf({ number, url }: Pick<PrOffer, "number" | "url">): string | undefined {
  if (!Number.isSafeInteger(number) || number < 1) return "pr.number must be a positive integer.";
  if (!PrUrlSchema.safeParse(url).success || !URL.canParse(url)) {
    return "pr.url must be an http or https URL of at most 2,048 characters, none of them control characters.";
  }
  const linked = parsePrUrl(url)?.number ?? number;
  if (linked !== number) return `pr.number is ${number}, but pr.url is pull request ${linked}.`;
  return undefined;
}

/** Equal for two spellings of one pull request, and different for one number in two repositories. */
export function keyOf(url: string): string {
  const address = parsePrUrl(url);
  if (address !== undefined) return keyOfAddress(address);
  const other = URL.parse(url);
  return other === null ? url : other.host + other.pathname.replace(/\/$/, "") + other.search;
}

export function describeBinding(binding: Binding): SessionPr {
  const { number, url, state, source, issues } = binding;
  return { number, url, state, boundAt: isoTime(binding.boundAt), source, issues };
}

export interface ListChange {
  list: Binding[];
  /** How many of the offers are new to the list, were in it before, and found no room. */
  added: number;
  alreadyBound: number;
  overLimit: number;
}

/** How surely a binding says that the pull request is this session's work. */
const AUTHORITY = { review: 0, none: 1, create: 2, worktree: 3 };

function authorityOf({ source }: PrOffer): number {
  return AUTHORITY[source ?? "none"];
}

/**
 * Adds offers to a session's list, oldest first. When a person binds again the binding moves to the
 * end; an automatic offer leaves it in its place. Provenance only ever rises.
 */
export function addToList(
  before: readonly Binding[],
  offers: readonly PrOffer[],
  { automatic, now }: { automatic: boolean; now: number },
): ListChange {
  const byKey = new Map(before.map((binding) => [binding.key, binding]));
  for (const offer of offers) {
    const key = keyOf(offer.url);
    const known = byKey.get(key);
    const { source } = known && authorityOf(known) > authorityOf(offer) ? known : offer;
    if (known !== undefined && automatic) {
      byKey.set(key, { ...known, source });
      continue;
    }
    byKey.delete(key);
    byKey.set(key, {
      key,
      number: offer.number,
      url: offer.url.trim(),
      state: offer.state ?? known?.state,
      source,
      boundAt: Math.floor(offer.boundAt ?? now),
      issues: known?.issues,
    });
  }
  const list = trim([...byKey.values()]);
  const offered = new Set(offers.map((offer) => keyOf(offer.url)));
  const kept = offered.intersection(keysOf(list));
  const alreadyBound = kept.intersection(keysOf(before)).size;
  return {
    list,
    added: kept.size - alreadyBound,
    alreadyBound,
    overLimit: offered.size - kept.size,
  };
}

/** Drops the weakest, and among equals the oldest. */
function trim(list: Binding[]): Binding[] {
  const weakestFirst = list.toSorted((a, b) => authorityOf(a) - authorityOf(b));
  const kept = new Set(weakestFirst.slice(-MAX_BINDINGS_PER_SESSION));
  return list.filter((binding) => kept.has(binding));
}

function keysOf(list: readonly Binding[]): Set<string> {
  return new Set(list.map((binding) => binding.key));
}
