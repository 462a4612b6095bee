interface Deadline {
  /** Aborts when a step runs out of time, or when the caller's own signal does. */
  signal: AbortSignal;
  /** Rejects on time even if `step` ignores the signal. */
  within<Result>(timeoutMs: number, step: () => Promise<Result>): Promise<Result>;
}

export function createDeadline(callerSignal: AbortSignal | undefined): Deadline {
  const controller = new AbortController();

  function within<Result>(timeoutMs: number, step: () => Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      function finish(): void {
        clearTimeout(timer);
        callerSignal?.removeEventListener("abort", onAbort);
      }
      function giveUp(reason: unknown): void {
        finish();
        reject(reason);
        controller.abort(reason);
      }
      function onAbort(): void {
        giveUp(callerSignal?.reason);
      }

      const timer = setTimeout(() => giveUp(new Error(`it took over ${timeoutMs} ms`)), timeoutMs);
      if (callerSignal?.aborted) return onAbort();
      callerSignal?.addEventListener("abort", onAbort);
      step().finally(finish).then(resolve, reject);
    });
  }

  return { signal: controller.signal, within };
}
