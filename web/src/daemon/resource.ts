import { batch, type ReadonlySignal, signal } from "@preact/signals";

const POLL_INTERVAL_MS = 1000;
/** A hidden tab only keeps the count in its title current. */
const HIDDEN_POLL_INTERVAL_MS = 10_000;

/** Something that is read from the daemon. A failed read keeps the last good value. */
interface Resource<Value> {
  data: ReadonlySignal<Value | undefined>;
  error: ReadonlySignal<Error | undefined>;
  /** Never rejects. Reads run in order, so an old answer cannot replace a newer one. */
  refresh(): Promise<void>;
  /** Drops what was read, and what is still on its way. */
  forget(): void;
}

export function createResource<Value>(
  read: (previous: Value | undefined) => Promise<Value>,
): Resource<Value> {
  const data = signal<Value>();
  const error = signal<Error>();
  let reads = Promise.resolve();
  let timesForgotten = 0;

  function show(value: Value | undefined, cause?: Error): void {
    batch(() => {
      data.value = value;
      error.value = cause;
    });
  }

  async function readOnce(): Promise<void> {
    const [before, previous] = [timesForgotten, data.peek()];
    try {
      const value = await read(previous);
      if (before === timesForgotten) show(value);
    } catch (cause) {
      if (before === timesForgotten) show(previous, cause as Error);
    }
  }

  function refresh(): Promise<void> {
    reads = reads.then(readOnce);
    return reads;
  }

  function forget(): void {
    timesForgotten += 1;
    show(undefined);
  }

  return { data, error, refresh, forget };
}

/** Refreshes now and then every second, until the returned function is called. */
export function poll({ refresh }: Pick<Resource<unknown>, "refresh">): () => void {
  const stopped = new AbortController();
  let timer: number | undefined;

  async function tick(): Promise<void> {
    await refresh();
    clearTimeout(timer);
    if (stopped.signal.aborted) return;
    timer = setTimeout(tick, document.hidden ? HIDDEN_POLL_INTERVAL_MS : POLL_INTERVAL_MS);
  }

  document.addEventListener("visibilitychange", tick, { signal: stopped.signal });
  void tick();
  return () => {
    stopped.abort();
    clearTimeout(timer);
  };
}

/** Keeps the old object when the new one says the same, so that what shows it need not render. */
export function keepIfSame<Value>(previous: Value | undefined, next: Value): Value {
  return previous !== undefined && JSON.stringify(previous) === JSON.stringify(next)
    ? previous
    : next;
}
