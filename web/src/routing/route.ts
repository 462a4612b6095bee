/** Routes live in the fragment, because the API has the paths: `/sessions`, `/health`. */
export type Route =
  | SessionsRoute
  | { view: "prs"; url?: string | undefined; search?: string | undefined }
  | { view: "needs" | "health" }
  | { view: "api"; topic?: string | undefined }
  | { view: "unknown" };

export interface SessionsRoute {
  view: "sessions";
  sessionId?: string | undefined;
  promptId?: string | undefined;
  search?: string | undefined;
  archived?: boolean | undefined;
}

export function parseRoute(fragment: string): Route {
  const [, view, rest = "", query] = /^#?\/?([^/?]*)\/?([^?]*)\??(.*)$/s.exec(fragment) ?? [];
  const subject = decode(rest) || undefined;
  const parameters = new URLSearchParams(query);
  switch (view) {
    case "":
    case "sessions":
      return {
        view: "sessions",
        sessionId: subject,
        promptId: parameters.get("turn") ?? undefined,
        search: parameters.get("q") ?? undefined,
        archived: parameters.has("archived"),
      };
    case "prs":
      return { view, url: subject, search: parameters.get("q") ?? undefined };
    case "needs":
    case "health":
      return { view };
    case "api":
      return { view, topic: subject };
    default:
      return { view: "unknown" };
  }
}

export function hrefOf(route: Route): string {
  switch (route.view) {
    case "sessions":
      return pathOf(route.view, route.sessionId) + queryOf(route);
    case "prs":
      return pathOf(route.view, route.url) + queryOf(route);
    case "api":
      return pathOf(route.view, route.topic);
    case "needs":
    case "health":
    case "unknown":
      return pathOf(route.view, undefined);
  }
}

function pathOf(view: string, subject: string | undefined): string {
  if (subject === undefined) return `#/${view}`;
  // A pull request's URL stays readable inside ours.
  const encoded = encodeURIComponent(subject.toWellFormed());
  return `#/${view}/${encoded.replaceAll("%2F", "/").replaceAll("%3A", ":")}`;
}

function queryOf({ promptId, search, archived }: Omit<SessionsRoute, "view">): string {
  const query = new URLSearchParams({
    ...(promptId && { turn: promptId }),
    ...(search && { q: search }),
    ...(archived && { archived: "1" }),
  });
  return query.size === 0 ? "" : `?${query}`;
}

function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    // A link that was cut short names nothing, and its view says so.
    return text;
  }
}
