/** What makes two URLs the same pull request. `host` and `repository` are in lower case. */
export interface PrAddress {
  /** With the port, and with the path of a server that is not at its host's root. */
  host: string;
  repository: string;
  number: number;
}

/** How each forge writes the path of a pull request. Forgejo writes it as Gitea does. */
const PR_PATHS = [
  { forge: "github", path: /^()\/([^/]+\/[^/]+)\/pull\/([1-9]\d{0,8})(?=\/|$)/i },
  { forge: "gitea", path: /^(.*?)\/([^/]+\/[^/]+)\/pulls\/([1-9]\d{0,8})(?=\/|$)/i },
] as const;

/** GitHub has `/pulls/` too, for searches, and both forges have it in their APIs. */
const NO_PAGE = /^(?:(?:api\.)?github\.com\/.*|.*\/api\/v\d\/repos\/[^/]+\/[^/]+)\/pulls\/\d+$/i;

export interface PrLink {
  forge: (typeof PR_PATHS)[number]["forge"];
  address: PrAddress;
  /** The link without a tab, a query or credentials. */
  page: string;
}

/** Reads a link as people paste it: any letter case, a leading `www.`, a tab such as `/files`. */
export function parsePrLink(text: string): PrLink | undefined {
  const url = URL.parse(text);
  if (url?.protocol !== "https:" && url?.protocol !== "http:") return undefined;
  for (const { forge, path } of PR_PATHS) {
    const [pagePath, root, repository, number] = path.exec(url.pathname) ?? [];
    if (repository === undefined || NO_PAGE.test(hostOf(url.origin) + pagePath)) continue;
    const host = hostOf(url.origin + root);
    const address = { host, repository: repository.toLowerCase(), number: Number(number) };
    return { forge, address, page: url.origin + pagePath };
  }
  return undefined;
}

export function parsePrUrl(text: string): PrAddress | undefined {
  return parsePrLink(text)?.address;
}

/** The `host` of the pull requests on the server whose front page is at this URL. */
export function hostOf(serverUrl: string): string {
  const { host, pathname } = new URL(serverUrl);
  return host.replace(/^www\./, "") + pathname.replace(/\/+$/, "").toLowerCase();
}

/** Each entry is `owner/name` or `owner/*`, in any letter case. */
export function isPrOfAny(repositories: readonly string[], url: string): boolean {
  const repository = parsePrUrl(url)?.repository.toLowerCase() ?? "";
  const names = [repository, repository.replace(/[^/]+$/, "*")];
  return repositories.some((entry) => names.includes(entry.toLowerCase()));
}
