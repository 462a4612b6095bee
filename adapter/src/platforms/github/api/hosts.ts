/** The API's own host is `api.HOST` on github.com and GHE.com, and `HOST` on Enterprise Server. */
const API_SUBDOMAIN = /^api\.(github\.com|[^.]+\.ghe\.com)$/;

/** The host that links to pull requests have. */
export function webHost(baseUrl: string): string {
  return new URL(baseUrl).host.replace(API_SUBDOMAIN, "$1").replace(/^www\./, "");
}

export function restRoot(baseUrl: string): string {
  const { origin, pathname } = new URL(baseUrl);
  return origin + pathname.replace(/\/+$/, "");
}

/** Enterprise Server has REST at `/api/v3` and GraphQL beside it, at `/api/graphql`. */
export function graphqlUrl(baseUrl: string): string {
  return `${restRoot(baseUrl).replace(/\/api\/v3$/i, "/api")}/graphql`;
}
