import { getResponse, type HttpHandler } from "msw";

const REDIRECTS = new Set([301, 302, 307]);

/** A `fetch` that reaches these handlers and nothing else. It redirects as the real one does. */
export function fetchFrom(handlers: HttpHandler[]): typeof fetch {
  return async function stubFetch(
    input: string | URL | Request,
    init?: RequestInit,
  ): Promise<Response> {
    const request = input instanceof Request && !init ? input : new Request(input, init);
    request.signal.throwIfAborted();
    // Only a write is redirected with its body, and only a write to a repository is redirected.
    const spare =
      request.method === "POST" && request.url.includes("/repos/") ? request.clone() : request;
    const response = await getResponse(handlers, request);
    if (response === undefined || response.type === "error") {
      const cause = new Error(`The connection to ${new URL(request.url).host} was reset.`);
      throw new TypeError("fetch failed", { cause: Object.assign(cause, { code: "ECONNRESET" }) });
    }
    if (!REDIRECTS.has(response.status) || request.redirect === "manual") return response;
    if (request.redirect === "error") throw new TypeError("fetch failed: unexpected redirect");

    const location = new URL(response.headers.get("location") ?? "");
    const headers = new Headers(request.headers);
    if (location.origin !== new URL(request.url).origin) headers.delete("authorization");
    const body = spare.body === null ? undefined : await spare.text();
    return stubFetch(location, { method: request.method, headers, body, signal: request.signal });
  };
}
