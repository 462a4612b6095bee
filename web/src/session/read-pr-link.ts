/** GitHub's, Gitea's, GitLab's, Bitbucket's, Azure's and Aone's words for a pull request. */
const PR_PATH =
  /^(.*?\/[^/]+\/(?:pulls?|merge_requests|pull-?requests?|codereview)\/([1-9]\d{0,8}))(?:\/|$)/i;

/** Reads a link as people paste it, with stray spaces, a tab such as `/files`, or an anchor. */
export function readPrLink(text: string): { number: number; url: string } | undefined {
  const link = URL.parse(text.trim());
  if (link?.protocol !== "https:" && link?.protocol !== "http:") return undefined;
  const [, path, number] = PR_PATH.exec(link.pathname) ?? [];
  return path === undefined ? undefined : { number: Number(number), url: link.origin + path };
}
