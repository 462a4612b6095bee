import { Client as Connection, type Dispatcher } from "undici";

const TIMEOUT_MS = 120_000;

/** Every server of a run takes this bearer token. */
export const TOKEN = crypto.randomUUID();

/** One kept-alive connection. `fetch` would add more to each time than some servers take. */
export interface Client extends AsyncDisposable {
  /** Resolves to the answer's JSON, and rejects unless the status is 2xx. */
  send<Answer>(
    method: Dispatcher.HttpMethod,
    path: string,
    body?: object | string,
    headers?: Record<string, string>,
  ): Promise<Answer>;
  /** A `GET` with `If-None-Match`, read to its end. */
  revalidate(path: string, etag: string): Promise<{ status: number; etag: string }>;
}

export function connect(origin: string, token: string = TOKEN): Client {
  const connection = new Connection(origin, { headersTimeout: TIMEOUT_MS });
  return {
    async send(method, path, body, headers) {
      const answer = await connection.request({
        method,
        path,
        headers: { ...usualHeaders(token), ...headers },
        body: typeof body === "object" ? JSON.stringify(body) : body,
      });
      return readAnswer(`${method} ${origin}${path}`, answer.statusCode, await answer.body.text());
    },
    async revalidate(path, etag) {
      const headers = { ...usualHeaders(token), "if-none-match": etag };
      const answer = await connection.request({ method: "GET", path, headers });
      await answer.body.text();
      return { status: answer.statusCode, etag: String(answer.headers.etag) };
    },
    [Symbol.asyncDispose]: () => connection.destroy(),
  };
}

export function usualHeaders(token: string): Record<string, string> {
  return { authorization: `Bearer ${token}`, "content-type": "application/json" };
}

export function readAnswer<Answer>(request: string, status: number, text: string): Answer {
  if (status >= 300) throw new Error(`${request} was answered with ${status}: ${text}`);
  return (text.startsWith("{") ? JSON.parse(text) : undefined) as Answer;
}
