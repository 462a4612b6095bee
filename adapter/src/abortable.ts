/**
 * The same `fetch`, but every request ends when `stop` is signalled, its body included. One that had
 * not begun by then fails as a refused connection does, because it is as certain to have had no effect.
 */
export function abortable(send: typeof fetch, stop: AbortSignal): typeof fetch {
  return async (input, init) => {
    if (stop.aborted) {
      throw Object.assign(new Error("Homeward is stopping"), { code: "ECONNREFUSED" });
    }
    const own = init?.signal ?? (input instanceof Request ? input.signal : undefined);
    own?.throwIfAborted();
    return send(input, { ...init, signal: AbortSignal.any(own ? [stop, own] : [stop]) });
  };
}
