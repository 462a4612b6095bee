export type Send = (request: Request) => Promise<Response>;

/** Stands between the adapter and everything else. It may watch, change, hold or drop a request. */
export type Interceptor = (request: Request, next: Send) => Promise<Response>;

export interface Network {
  send: Send;
  /** The interceptor added last is nearest to the adapter. Returns a function that removes it. */
  intercept(interceptor: Interceptor): () => void;
}

/** The error that `fetch` throws. After a refusal, of a connection or a certificate, and only then, nothing was sent. */
export function networkError(
  code: "ECONNREFUSED" | "ECONNRESET" | "ETIMEDOUT" | "CERT_HAS_EXPIRED",
): TypeError {
  return new TypeError("fetch failed", { cause: Object.assign(new Error(code), { code }) });
}

export function createNetwork(deliver: Send): Network {
  let interceptors: Interceptor[] = [];
  return {
    send(request: Request): Promise<Response> {
      const chain = interceptors.reduce<Send>(
        (next, interceptor) => (passed) => interceptor(passed, next),
        deliver,
      );
      return chain(request);
    },
    intercept(interceptor: Interceptor): () => void {
      interceptors = [...interceptors, interceptor];
      return () => {
        interceptors = interceptors.filter((other) => other !== interceptor);
      };
    },
  };
}
