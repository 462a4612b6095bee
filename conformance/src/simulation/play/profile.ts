import type { Schemas } from "@homeward/sdk";
import type { Interceptor } from "../../world/index.ts";
import type { SetUp } from "../scenario/scenario.ts";

const CORE_ROUTE = /\/sessions\/pr-bindings$|\/session\/[^/]+\/(prompt|resume|detach)$/;
const BEYOND_SESSIONS = /\/settle$|\/sessions\/attribute-comment$/;
const FEATURES_BEYOND_SESSIONS = ["durable", "comment_attribution", "covered_keys"];

/** Makes a daemon look like one that has only a lesser profile, and none of the optional extras. */
export function limitTo(
  profile: Exclude<SetUp["profile"], "durable">,
  daemonUrls: string[],
): Interceptor {
  return async (request, next) => {
    const { url } = request;
    if (!daemonUrls.some((baseUrl) => url.startsWith(`${baseUrl}/`))) return next(request);
    const isOffered = profile === "core" ? CORE_ROUTE.test(url) : !BEYOND_SESSIONS.test(url);
    if (!isOffered) return new Response("Not Found", { status: 404 });
    const response = await next(request);
    if (response.status !== 200) return response;
    if (url.endsWith("/pr-bindings"))
      return Response.json(withoutExtras((await response.json()) as Schemas["PrBindings"]));
    if (!url.endsWith("/capabilities")) return response;
    const { v, features } = (await response.json()) as Schemas["Capabilities"];
    return Response.json({
      v,
      features: features.filter((name) => !FEATURES_BEYOND_SESSIONS.includes(name)),
    });
  };
}

/** The sessions here have no git checkout, so the `head` that one would give is added to its row. */
export function reportHeads(heads: ReadonlyMap<string, string>): Interceptor {
  return async (request, next) => {
    if (heads.size === 0 || !request.url.endsWith("/pr-bindings")) return next(request);
    request.headers.delete("if-none-match");
    const response = await next(request);
    if (response.status !== 200) return response;
    const snapshot = (await response.json()) as Schemas["PrBindings"];
    const bindings = snapshot.bindings.map((row) => ({ ...row, head: heads.get(row.sessionId) }));
    return Response.json({ ...snapshot, bindings });
  };
}

function withoutExtras({ bindings, partial }: Schemas["PrBindings"]): Schemas["PrBindings"] {
  const rows = bindings.map(({ sessionId, workspaceCwd, sourceType, updatedAt, prs }) => ({
    ...{ sessionId, workspaceCwd, sourceType, updatedAt },
    prs: prs.map(({ number, url, state }) => ({ number, url, state })),
  }));
  return { bindings: rows, partial };
}
