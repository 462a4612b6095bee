import type { CheckRun, CheckSuite, Comment, InlineComment, Review, Subject } from "./model.ts";

export interface Addresses {
  baseUrl: string;
  graphqlUrl: string;
  webUrl: string;
  /** Job logs are kept on another host. */
  logsUrl: string;
}

/** The three kinds of host: github.com, SUBDOMAIN.ghe.com, and an Enterprise Server. */
export function addressesOf(baseUrl: string): Addresses {
  const { origin, pathname } = new URL(baseUrl);
  const isEnterpriseServer = pathname === "/api/v3";
  return {
    baseUrl,
    graphqlUrl: isEnterpriseServer ? `${origin}/api/graphql` : `${origin}/graphql`,
    webUrl: isEnterpriseServer ? origin : origin.replace("://api.", "://"),
    logsUrl: "https://job-logs.invalid",
  };
}

type Page = Subject | Comment | Review | InlineComment | CheckSuite | CheckRun;

export function pageUrl(addresses: Addresses, page: Page): string {
  switch (page.type) {
    case "PullRequest":
      return `${addresses.webUrl}/${page.repository.fullName}/pull/${page.number}`;
    case "Issue":
      return `${addresses.webUrl}/${page.repository.fullName}/issues/${page.number}`;
    case "IssueComment":
      return `${pageUrl(addresses, page.subject)}#issuecomment-${page.id}`;
    case "PullRequestReview":
      return `${pageUrl(addresses, page.subject)}#pullrequestreview-${page.id}`;
    case "PullRequestReviewComment":
      return `${pageUrl(addresses, page.review.subject)}#discussion_r${page.id}`;
    case "CheckSuite":
      return `${addresses.webUrl}/${page.repository.fullName}/actions/runs/${(page.run ?? page).id}`;
    case "CheckRun":
      return `${pageUrl(addresses, page.suite)}/job/${page.id}`;
  }
}

export function subjectApiUrl(addresses: Addresses, subject: Subject): string {
  const list = subject.type === "PullRequest" ? "pulls" : "issues";
  return `${addresses.baseUrl}/repos/${subject.repository.fullName}/${list}/${subject.number}`;
}
