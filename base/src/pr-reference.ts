import { type PrAddress, parsePrUrl } from "./pr-address.ts";

/** A pull request as a person names it, which can leave out its host or its whole repository. */
export type PrReference = Pick<PrAddress, "number"> & Partial<PrAddress>;

const SHORT_FORM = /^(?:([\w.-]+(?:\/[\w.-]+)+)[#!]|[#!])?([1-9]\d{0,8})$/;

/** Reads a URL, `owner/name#9517`, `#9517` or `9517`, and GitLab's `group/subgroup/name!9517`. */
export function parsePrReference(text: string): PrReference | undefined {
  const [, repository, number] = SHORT_FORM.exec(text.trim()) ?? [];
  if (number === undefined) return parsePrUrl(text);
  return { repository: repository?.toLowerCase(), number: Number(number) };
}

export function refersTo(reference: PrReference, address: PrAddress): boolean {
  const { number, repository = address.repository, host = address.host } = reference;
  return number === address.number && repository === address.repository && host === address.host;
}
