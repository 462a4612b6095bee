import type { Schemas } from "@homeward/sdk";

/** What a channel last saw of the pull request at this URL. */
export type FindPr = (url: string) => Schemas["WatchedPr"] | undefined;

/** Under each spelling of its URL, since a binding keeps the old one after a rename. The last wins. */
export function indexPrs(prs: readonly Schemas["WatchedPr"][]): FindPr {
  const byPage = new Map(
    prs.flatMap((pr) => [pr.url, ...pr.boundUrls].map((url) => [pageOf(url), pr] as const)),
  );
  return (url) => byPage.get(pageOf(url));
}

/** A link on any forge, less what differs between two links to one pull request, such as `/files`. */
export function pageOf(link: string): string {
  return link
    .toLowerCase()
    .replace(/^(?:https?:\/\/)?(?:www\.)?|[?#].*$/gs, "")
    .replace(/(\/\d+)(?:\/[a-z_-]*)+$/, "$1");
}
