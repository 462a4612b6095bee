const NODES_OWN = { Headers, Request, Response };

const NO_BODY = [101, 204, 205, 304];
const utf8 = new TextDecoder("utf-8", { fatal: true });

/** Unlike Node's own, they are not checked against HTTP's grammar, and keep the order of their setting. */
class TextHeaders {
  readonly #values = new Map<string, string>();

  constructor(init: RequestInit["headers"] | TextHeaders = {}) {
    const entries = Symbol.iterator in init ? init : Object.entries(init);
    for (const [name, value] of entries as Iterable<[string, string]>) this.append(name, value);
  }

  get(name: string): string | null {
    return this.#values.get(name.toLowerCase()) ?? null;
  }

  has(name: string): boolean {
    return this.#values.has(name.toLowerCase());
  }

  set(name: string, value: unknown): void {
    this.#values.set(name.toLowerCase(), String(value));
  }

  append(name: string, value: string): void {
    this.set(name, this.has(name) ? `${this.get(name)}, ${value}` : value);
  }

  delete(name: string): void {
    this.#values.delete(name.toLowerCase());
  }

  forEach(visit: (value: string, name: string) => void): void {
    this.#values.forEach(visit);
  }

  entries(): Iterator<[string, string]> {
    return this.#values.entries();
  }

  [Symbol.iterator](): Iterator<[string, string]> {
    return this.entries();
  }
}

/** The body of a request or a response, which can be read once. */
class TextBody {
  readonly headers: TextHeaders;
  bodyUsed = false;
  readonly #text: string | null;

  constructor(text: string | null, headers: RequestInit["headers"] | TextHeaders) {
    this.#text = text;
    this.headers = new TextHeaders(headers);
  }

  /** It can be iterated over, which is all that is done with one here. */
  get body(): AsyncIterable<Uint8Array> | null {
    if (this.#text === null) return null;
    const take = (): string | null => this.take();
    return {
      async *[Symbol.asyncIterator]() {
        yield Buffer.from(take() ?? "");
      },
    };
  }

  peek(): string | null {
    if (this.bodyUsed) throw new TypeError("Body is unusable: Body has already been read");
    return this.#text;
  }

  take(): string | null {
    const text = this.peek();
    this.bodyUsed = text !== null;
    return text;
  }

  async text(): Promise<string> {
    return this.take() ?? "";
  }

  async json(): Promise<unknown> {
    return JSON.parse(this.take() ?? "");
  }

  async arrayBuffer(): Promise<ArrayBuffer> {
    return new TextEncoder().encode(this.take() ?? "").buffer;
  }
}

class TextRequest extends TextBody {
  readonly url: string;
  readonly method: string;
  readonly redirect: string;
  #signal: AbortSignal | null | undefined;

  constructor(input: string | URL | TextRequest, init: RequestInit = {}) {
    const base = input instanceof TextRequest ? input : undefined;
    const text = textOf(init.body) ?? base?.take() ?? null;
    super(text, init.headers ?? base?.headers);
    this.url = base?.url ?? new URL(String(input)).href;
    this.method = init.method ?? base?.method ?? "GET";
    this.redirect = init.redirect ?? base?.redirect ?? "follow";
    this.#signal = init.signal ?? (base ? base.#signal : undefined);
    if (text !== null) this.headers.set("content-length", String(Buffer.byteLength(text)));
  }

  get signal(): AbortSignal {
    this.#signal ??= new AbortController().signal;
    return this.#signal;
  }

  clone(): TextRequest {
    return new TextRequest(this, { body: this.peek() });
  }
}

class TextResponse extends TextBody {
  readonly status: number;
  readonly statusText: string;
  readonly ok: boolean;
  readonly type = "default";

  constructor(body?: unknown, { status = 200, statusText = "", headers }: ResponseInit = {}) {
    const text = textOf(body);
    if (text !== null && NO_BODY.includes(status)) throw new TypeError(`A ${status} has no body.`);
    super(text, headers);
    this.status = status;
    this.statusText = statusText;
    this.ok = status >= 200 && status < 300;
  }

  static json(value: unknown, init?: ResponseInit): TextResponse {
    const response = new TextResponse(JSON.stringify(value), init);
    if (!response.headers.has("content-type"))
      response.headers.set("content-type", "application/json");
    return response;
  }

  static error = NODES_OWN.Response.error;

  clone(): TextResponse {
    return new TextResponse(this.peek(), { ...this, headers: [...this.headers] });
  }
}

function textOf(body: unknown): string | null {
  if (body === undefined || body === null || typeof body === "string") return body ?? null;
  if (body instanceof Uint8Array) return utf8.decode(body);
  throw new TypeError("A simulated request or response carries only text.");
}

/**
 * Until its result is called, `Request`, `Response` and `Headers` hold plain text. Node's own wrap each body in a
 * stream and check each header, at each hop, which takes a fifth of a scenario's time. No socket may be used meanwhile.
 */
export function useTextMessages(): () => void {
  Object.assign(globalThis, { Headers: TextHeaders, Request: TextRequest, Response: TextResponse });
  return () => void Object.assign(globalThis, NODES_OWN);
}
