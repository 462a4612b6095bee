/** What makes two URLs the same pull request. `host` and `repository` are in lower case. */
export interface PrAddress {
  /**
   * With the port, and with the path of a server that is not at its host's root. On GitLab such a
   * path cannot be told from a group, so there it begins the `repository`.
   */
  host: string;
  repository: string;
  number: number;
}

/** Aone Code's pages are on the first of these, and its clones may name either. */
export const AONE_HOST = "code.alibaba-inc.com";
const AONE_HOSTS = [AONE_HOST, "gitlab.alibaba-inc.com"];
/** Its groups nest. It has no `/pull/` pages, but such links were stored, and mean the same review. */
const AONE_PATH = /^\/([^/]+\/.+?)\/(?:codereview|pull)\/([1-9]\d{0,8})(?=\/|$)/i;

/** How each other forge writes the path of a pull request. Forgejo writes it as Gitea does. */
const PR_PATHS = [
  // Its groups nest, and its old links lack the `/-`.
  {
    forge: "gitlab",
    path: /^()\/([\w.][^/]*(?:\/[\w.][^/]*)+?)(?:\/-)?\/merge_requests\/([1-9]\d{0,8})(?=\/|$)/i,
  },
  { forge: "github", path: /^()\/([^/]+\/[^/]+)\/pull\/([1-9]\d{0,8})(?=\/|$)/i },
  { forge: "gitea", path: /^(.*?)\/([^/]+\/[^/]+)\/pulls\/([1-9]\d{0,8})(?=\/|$)/i },
] as const;

/** GitHub has `/pulls/` too, for searches, and each forge has its word in its API. */
const NO_PAGE =
  /^(?:(?:api\.)?github\.com\/.*|.*\/api\/v\d\/repos\/[^/]+\/[^/]+)\/pulls\/\d+$|\/api\/v\d\/projects\//i;
const LINK = /https?:\/\/[\w.:/~%@[\]-]+/gi;

export interface PrLink {
  forge: (typeof PR_PATHS)[number]["forge"] | "aone";
  address: PrAddress;
  /** The link without a tab, a query or credentials. */
  page: string;
}

/** Reads a link as people paste it: any letter case, a leading `www.`, a tab such as `/files`. */
export function parsePrLink(text: string): PrLink | undefined {
  const url = URL.parse(text);
  if (url?.protocol !== "https:" && url?.protocol !== "http:") return undefined;
  if (isAoneHost(url.host)) return parseAoneLink(url);
  for (const { forge, path } of PR_PATHS) {
    const [pagePath, root, repository, number] = path.exec(url.pathname) ?? [];
    if (repository === undefined || NO_PAGE.test(hostOf(url.origin) + pagePath)) continue;
    const host = hostOf(url.origin + root);
    const address = { host, repository: repository.toLowerCase(), number: Number(number) };
    return { forge, address, page: url.origin + pagePath };
  }
  return undefined;
}

function parseAoneLink({ origin, pathname }: URL): PrLink | undefined {
  const [pagePath, repository, number] = AONE_PATH.exec(pathname) ?? [];
  if (repository === undefined) return undefined;
  const address = { host: AONE_HOST, repository: repository.toLowerCase(), number: Number(number) };
  return { forge: "aone", address, page: origin + pagePath };
}

/** Other hosts of that company may be GitHub Enterprise. */
export function isAoneHost(host: string | undefined): boolean {
  return AONE_HOSTS.includes(host ?? "");
}

export function parsePrUrl(text: string): PrAddress | undefined {
  return parsePrLink(text)?.address;
}

export function keyOfAddress({ host, repository, number }: PrAddress): string {
  return `${host}/${repository}#${number}`;
}

/** The pull requests that a text links to, in its order. */
export function findPrLinks(text: string): PrLink[] {
  // What follows the last number is a tab, a suffix such as `.diff`, or the sentence's own.
  return (text.match(LINK) ?? []).flatMap(
    (link) => parsePrLink(/^.*\/\d+/.exec(link)?.[0] ?? "") ?? [],
  );
}

/** The `host` of the pull requests on the server whose front page is at this URL. */
export function hostOf(serverUrl: string): string {
  const { host, pathname } = new URL(serverUrl);
  return host.replace(/^www\./, "") + pathname.replace(/\/+$/, "").toLowerCase();
}

/** Each entry is `owner/name` or `owner/*`, in any letter case. A `*` takes in subgroups too. */
export function isPrOfAny(repositories: readonly string[], url: string): boolean {
  const repository = parsePrUrl(url)?.repository ?? "";
  return repositories
    .map((entry) => entry.toLowerCase())
    .some((entry) =>
      entry.endsWith("/*") ? repository.startsWith(entry.slice(0, -1)) : entry === repository,
    );
}
