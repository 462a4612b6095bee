/** What makes two URLs the same pull request. `host` and `repository` are in lower case. */
export interface PrAddress {
  host: string;
  repository: string;
  number: number;
}

const PULL_PATH = /^\/([^/]+\/[^/]+)\/pull\/([1-9]\d{0,8})(?:\/|$)/i;

/**
 * Reads a GitHub-style link, as people paste it: any letter case, a leading `www.`, a trailing tab
 * such as `/files`. Other providers' links have no address.
 */
export function parsePrUrl(text: string): PrAddress | undefined {
  const url = URL.parse(text);
  if (url?.protocol !== "https:" && url?.protocol !== "http:") return undefined;
  const [, repository, number] = PULL_PATH.exec(url.pathname) ?? [];
  if (repository === undefined) return undefined;
  return {
    host: url.host.replace(/^www\./, ""),
    repository: repository.toLowerCase(),
    number: Number(number),
  };
}

/** A pull request as a person names it. The more that it says, the fewer it matches. */
export type PrReference = Pick<PrAddress, "number"> & Partial<PrAddress>;

const SHORT_REFERENCE = /^(?:([\w.-]+\/[\w.-]+)#|#)?([1-9]\d{0,8})$/;

/** Reads a link, `owner/name#9517`, `#9517` or `9517`. */
export function parsePrReference(text: string): PrReference | undefined {
  const [, repository, number] = SHORT_REFERENCE.exec(text.trim()) ?? [];
  if (number === undefined) return parsePrUrl(text);
  return { number: Number(number), ...(repository && { repository: repository.toLowerCase() }) };
}

export function matchesReference(reference: PrReference, address: PrAddress): boolean {
  return (
    reference.number === address.number &&
    (reference.repository ?? address.repository) === address.repository &&
    (reference.host ?? address.host) === address.host
  );
}
