/** Routes live in the fragment, because the API has the paths: `/sessions`, `/health`. */
export type Route =
  | SessionsRoute
  | { view: "prs"; url?: string | undefined }
  | { view: "health" }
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
      return { view, url: subject };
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
      return pathOf(route.view, route.url);
    case "api":
      return pathOf(route.view, route.topic);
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

function queryOf({ promptId, search, archived }: SessionsRoute): string {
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
