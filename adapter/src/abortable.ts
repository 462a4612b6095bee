/**
 * The same `fetch`, but every request ends when `stop` is signalled. One that had not begun by then
 * fails as a refused connection does, because it is just as certain to have had no effect.
 */
export function abortable(send: typeof fetch, stop: AbortSignal): typeof fetch {
  const inFlight = new Set<AbortController>();
  stop.addEventListener("abort", () => {
    for (const controller of inFlight) controller.abort(new Error("Homeward is stopping"));
  });

  return async (input, init) => {
    if (stop.aborted)
      throw Object.assign(new Error("Homeward is stopping"), { code: "ECONNREFUSED" });
    const controller = new AbortController();
    const own = init?.signal ?? (input instanceof Request ? input.signal : undefined);
    own?.throwIfAborted();
    own?.addEventListener("abort", () => controller.abort(own.reason), { once: true });
    inFlight.add(controller);
    try {
      return await send(input, { ...init, signal: controller.signal });
    } finally {
      inFlight.delete(controller);
    }
  };
}
