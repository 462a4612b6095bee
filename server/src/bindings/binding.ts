import { isoTime, parsePrUrl } from "@homeward/base";
import { PrUrlSchema, type SessionPrSchema } from "@homeward/openapi";
import type { z } from "zod";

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
  if (address !== undefined) return `${address.host}/${address.repository}#${address.number}`;
  const other = URL.parse(url);
  return other === null ? url : other.host + other.pathname.replace(/\/$/, "") + other.search;
}

export function describeBinding(binding: Binding): SessionPr {
  const { number, url, state, source, issues } = binding;
  return { number, url, state, boundAt: isoTime(binding.boundAt), source, issues };
}
