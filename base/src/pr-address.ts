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
